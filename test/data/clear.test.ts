import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { prepareStorage } from '../../actors/prepare-storage.ts'
import { newId } from '../../contracts/id.ts'
import { clear } from '../../shell/data/clear.ts'
import { temporaryFolder } from '../support/folders.ts'
import { product } from '../support/product.ts'
import { filesIn, used } from './used.ts'

const deleted = vi.hoisted(() => [])
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: class {
    constructor(_service, account) {
      this.account = account
    }
    async deleteCredential() {
      if (this.account.startsWith('stuck')) throw new Error('locked')
      deleted.push(this.account)
    }
  },
}))

test("clearing leaves no trace of the user's data, and nothing else is touched", async () => {
  const { server, json, run, file, home, cwd, put, read, turn, model, conversationIds } = await used()
  await server.call('connection.save', { name: 'Mine', ...model.access, key: 'sk-zanzibar' })
  await json(['prompt', 'add', 'trip', 'zanzibar'])
  await turn('zanzibar')
  await turn('write')
  put(`artifacts/${newId()}.png`, 'a picture')
  const others = ['mine.txt', 'backups/photos.zip', 'checkpoints/model-1000', 'artifacts/build.log', 'workspace/a.txt']
  for (const name of others) put(name, 'mine')
  await server.call('data.backup', { file })
  const { setAside } = (await server.call('data.restore', { file })).at(-1)
  await json(['search', 'zanzibar'])

  expect(await run(['data', 'clear'])).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') })
  expect(await conversationIds()).toHaveLength(2)
  await json(['data', 'clear', '--yes'])
  for (const list of ['conversation.list', 'project.list', 'connection.list'])
    expect(await server.call(list)).toEqual([])
  expect(await server.call('settings.get')).toEqual({ limits: {}, prompts: [] })
  const traces = Object.entries(filesIn(home)).filter(
    ([name, text]) => text.includes('zanzibar') || /contents\.db|\.png/.test(name),
  )
  expect(traces.map(([name]) => name)).toEqual([])
  expect(others.map(read)).toEqual(others.map(() => 'mine'))
  expect(new Set(Object.values(filesIn(setAside)))).toEqual(new Set(['mine']))

  await json(['data', 'clear', '--yes', '--workspace'])
  expect(Object.keys(filesIn(home)).filter((name) => name.includes('workspace'))).toEqual([])
  expect(filesIn(cwd)).toEqual({ 'note.txt': 'new' })
  await turn('hello again')
  expect(await conversationIds()).toHaveLength(1)
})

test('a damaged database can be cleared', async () => {
  const { home, json } = product()
  fs.mkdirSync(home)
  fs.writeFileSync(path.join(home, 'troupe.db'), 'ruined '.repeat(999))
  await json(['data', 'clear', '--yes'])
  expect(await json(['conversation', 'list'])).toEqual([])
})

test("keys leave the keychain, those of a set-aside copy too, and another program's key file stays", async () => {
  const home = temporaryFolder({ 'keys.json': '{"theirs":"x"}' })
  for (const [folder, name] of [
    ['.', 'now'],
    ['.', 'stuck'],
    ['troupe-set-aside/then', 'then'],
  ]) {
    fs.mkdirSync(path.join(home, folder), { recursive: true })
    const connection = prepareStorage(path.join(home, folder))
    connection.exec(`INSERT INTO connections VALUES ('${name}', '{}', 0, 'keychain', '${name}')`)
    connection.close()
  }
  expect(await clear({ home, workspace: false })).toEqual({ keysLeft: ['stuck'] })
  expect(deleted.sort()).toEqual([`now in ${home}`, `then in ${home}`])
  expect(fs.readdirSync(home)).toEqual(['keys.json'])
})

test("another program's database is not cleared", async () => {
  const home = temporaryFolder()
  const connection = prepareStorage(home)
  connection.exec('PRAGMA application_id = 1')
  connection.close()
  await expect(clear({ home, workspace: false })).rejects.toMatchObject({ code: 'storage.foreign' })
  expect(fs.readdirSync(home)).toEqual(['troupe.db'])
})
