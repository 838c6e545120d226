import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { limits } from '../../actors/checkpoints/limits.ts'
import { Tally } from '../../actors/checkpoints/tally.ts'
import { temporaryFolder } from '../support/folders.ts'
import { nextTick, project } from './project.ts'

function writeSparse(p, name, size) {
  p.write(name, '')
  fs.truncateSync(p.at(name), size)
}

test("a command's checkpoint covers what Git would not ignore, repository or not", async () => {
  const p = await project({
    '.gitignore': '\uFEFF*.log\r\n!keep.log\r\nbuild/\r\n/top\r\n缓存/\r\n!wanted\r\n',
    '.git/info/exclude': 'private\nwanted',
    'sub/.gitignore': '!build/\n!sub.log\nlocal',
  })
  const covered = ['A.LOG', 'keep.log', 'local', 'sub/build/out', 'sub/sub.log', 'sub/top', 'wanted']
  const ignored = [
    '.git/HEAD',
    'a.log',
    'build/out',
    'private',
    'sub/.git/x',
    'sub/build/b.log',
    'sub/local',
    'top',
    '缓存/x',
  ]
  await p.command('a1', () => [...covered, ...ignored].map((name) => p.write(name, 'x')))

  expect((await p.undo()).deleted).toEqual(covered)
  expect(ignored.filter((name) => p.read(name) !== 'x')).toEqual([])
})

test('an ignored file that a file tool touches is covered for the rest of the turn', async () => {
  const p = await project({ '.gitignore': '.env', '.env': 'old' })
  await p.writeTool('a1', '.env', 'new')
  await p.command('a1', () => p.write('.env', 'newer'))
  await p.undo()
  expect(p.read('.env')).toBe('old')
})

test('files that a command merely makes visible are not deleted, and are covered from then on', async () => {
  const p = await project({ '.gitignore': '.env\ndata/', '.env': 'secret', 'data/rows': 'rows' })
  await p.command('a1', () => p.remove('.gitignore'))
  await p.command('a2', () => p.remove('data'))

  expect((await p.undo()).restored).toEqual(['data/rows'])
  expect(await p.undo()).toMatchObject({ restored: ['.gitignore'], deleted: [], left: [] })
  expect([p.read('.env'), p.read('data/rows')]).toEqual(['secret', 'rows'])
})

test('files that a command changes and then ignores are still restored', async () => {
  const p = await project({ 'notes/a': 'old' })
  await p.command('a1', () => {
    p.write('notes/a', 'new')
    p.write('.gitignore', 'notes/')
  })
  expect(await p.undo()).toMatchObject({ restored: ['notes/a'], deleted: ['.gitignore'] })
})

test.runIf(process.platform === 'linux')(
  'the only copy of an ignored file survives being moved into view',
  async () => {
    const p = await project({ '.gitignore': '.env', '.env': 'secret', plain: 'text' })
    await nextTick()
    await p.command('a1', () => {
      fs.renameSync(p.at('.env'), p.at('settings'))
      fs.renameSync(p.at('plain'), p.at('renamed'))
    })
    const left = [{ path: 'settings', reason: 'unknown' }]
    expect(await p.undo()).toMatchObject({ restored: ['plain'], deleted: ['renamed'], left })
    expect(p.read('settings')).toBe('secret')
  },
)

test('a data folder inside the project is no part of its checkpoints', async () => {
  const folder = temporaryFolder({ 'data/note': 'old' })
  const p = await project({}, { folder, home: path.join(folder, 'data') })
  await p.command('a1', () => ['data/note', 'file'].map((name) => p.write(name, 'new')))
  expect(await p.undo()).toMatchObject({ restored: [], deleted: ['file'], left: [] })
})

test.skipIf(process.platform === 'win32')('a named pipe is listed rather than read', async () => {
  const p = await project()
  await p.command('a1', () => execFileSync('mkfifo', [p.at('pipe')]))
  expect((await p.undo()).left).toEqual([{ path: 'pipe', reason: 'unknown' }])
})

test('changed files that are too large to save are left and listed', async () => {
  const p = await project({ grown: 'small' })
  for (const name of ['shrunk', 'untouched']) writeSparse(p, name, limits.fileBytes + 1)
  await p.command('a1', () => {
    p.write('shrunk', 'small')
    for (const name of ['grown', 'made']) writeSparse(p, name, limits.fileBytes + 1)
  })
  const left = ['grown', 'made', 'shrunk'].map((name) => ({ path: name, reason: 'too_large' }))
  expect(await p.undo()).toMatchObject({ restored: [], deleted: [], left })
})

test('a project past the limit is refused before anything is read, and the remedy works', async () => {
  const p = await project({ 'src/a': 'a' })
  for (let index = 0; index <= limits.projectBytes / limits.fileBytes; index++)
    writeSparse(p, `videos/${index}`, limits.fileBytes)
  await expect(p.open('a1')).rejects.toThrow(/more than 5 GB .* "videos"; .* \.gitignore/)
  expect(fs.statSync(path.join(p.storeFolder, 'contents.db')).size).toBeLessThan(1_000_000)

  await p.writeTool('a1', '.gitignore', 'videos')
  await p.command('a1', () => p.remove('src'))
  expect((await p.undo()).restored).toEqual(['src/a'])
})

test('too many files are refused, naming the folder with the most', () => {
  const tally = new Tally({ ...limits, projectFiles: 4 })
  for (const file of ['/a', '/node_modules', '/node_modules/x', '/node_modules/y'])
    tally.add(file, 1, path.dirname(file) === '/')
  expect(() => tally.add('/z', 1, true)).toThrow(/more than 4 files .* "node_modules"/)
})
