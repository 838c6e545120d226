import fs from 'node:fs'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { create, WriteEntry } from 'tar'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Connection } from '../../actors/database/connection.ts'
import { migrate } from '../../actors/database/migrate.ts'
import { migrations } from '../../actors/migrations.ts'
import { stageRestore } from '../../shell/data/stage-restore.ts'
import { stagedFolder, workFolder } from '../../shell/data/swap.ts'
import { temporaryFolder } from '../support/folders.ts'

function databaseBytes(steps = migrations, sql = '') {
  const connection = new Connection(path.join(temporaryFolder(), 'troupe.db'))
  migrate(connection, steps)
  connection.exec(sql)
  connection.close()
  return fs.readFileSync(connection.path)
}

const file = (name, body = 'x') => new WriteEntry({ path: name, mode: 0o600 }, body)
const folder = (name) => new WriteEntry({ path: name, type: 'Directory', mode: 0o700 })
const link = (name, linkpath, type = 'SymbolicLink') => new WriteEntry({ path: name, type, linkpath })
const pack = (entries) => new Response(create({ gzip: true, preservePaths: true }, entries)).bytes()
const backup = ({ format = 1, database = databaseBytes(), more = [] } = {}) =>
  pack([
    file('troupe-backup.json', JSON.stringify({ format, madeAt: 1, workspace: '/old/workspace' })),
    file('data/troupe.db', database),
    ...more,
  ])
const holding = (...more) => backup({ more: [folder('data/workspace/'), ...more] })
const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 0xff)

async function stage(bytes) {
  const home = temporaryFolder({ 'backup.tar.gz': await bytes })
  fs.mkdirSync(workFolder(home))
  const chore = { signal: new AbortController().signal, report() {} }
  await stageRestore({ home, file: path.join(home, 'backup.tar.gz') }, chore)
  return stagedFolder(home)
}

test.for([
  ['is text', () => 'just some text', 'notABackup'],
  ['is another archive', () => pack([file('readme')]), 'notABackup'],
  ['is cut in half', async () => (await backup()).subarray(0, 900), 'damaged'],
  ['lacks its last bytes', async () => (await backup()).subarray(0, -3), 'damaged'],
  ['has a wrong checksum', async () => flipped(await backup(), -6), 'damaged'],
  ['is of a newer format', () => backup({ format: 2 }), 'newer'],
  ['has a newer database', () => backup({ database: databaseBytes([...migrations, 'SELECT 1']) }), 'newer'],
  ['has an empty database', () => backup({ database: '' }), 'damaged'],
  ['has a ruined page', () => backup({ database: databaseBytes().fill(7, 8192, 12_288) }), 'damaged'],
  [
    'has a foreign database',
    () => backup({ database: databaseBytes(migrations, 'PRAGMA application_id = 1') }),
    'notABackup',
  ],
  ['climbs out', () => holding(file('data/../../escaped')), 'unsafe'],
  ['has a full path', () => holding(file('/data/escaped')), 'unsafe'],
  ['brings compiled code', () => holding(file('data/Cache/main/code')), 'unsafe'],
  ['brings a lock', () => holding(file('data/./owner.lock')), 'unsafe'],
  ['links out', () => holding(link('data/workspace/out', '/elsewhere')), 'unsafe'],
  ['links to the keys', () => holding(link('data/workspace/keys', '../keys.json')), 'unsafe'],
  [
    'links out by way of a link',
    () => holding(link('data/workspace/a', '.'), link('data/workspace/a/b', '..')),
    'unsafe',
  ],
  ['has a hard link', () => holding(link('data/workspace/db', 'data/troupe.db', 'Link')), 'unsafe'],
])('a file that %s is refused', async ([, make, name]) => {
  await expect(stage(make())).rejects.toMatchObject({ code: `data.${name}` })
})

test('a small file that unpacks to more than the free space is refused', async () => {
  const statfs = vi.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 1000, bavail: 20, bsize: 2 ** 20 })
  onTestFinished(() => statfs.mockRestore())
  const zeros = file('data/workspace/zeros', new Uint8Array(8 * 2 ** 20))
  await expect(stage(holding(zeros))).rejects.toMatchObject({ code: 'data.noRoom' })
})

test('the backup of an older Troupe is migrated', async () => {
  const row = "INSERT INTO projects (id, name, folder) VALUES ('p', 'Old', '/old/workspaces')"
  const staged = await stage(backup({ database: databaseBytes(migrations.slice(0, 1), row) }))
  expect(fs.readdirSync(staged)).toEqual(['troupe.db'])
  using sqlite = new DatabaseSync(path.join(staged, 'troupe.db'))
  expect({ ...sqlite.prepare('SELECT folder, user_version FROM projects, pragma_user_version').get() }).toEqual({
    folder: '/old/workspaces',
    user_version: migrations.length,
  })
})
