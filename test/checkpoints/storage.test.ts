import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterEach, expect, test, vi } from 'vitest'
import { dayMs, limits } from '../../actors/checkpoints/limits.ts'
import { Connection } from '../../actors/database/connection.ts'
import { address, project } from './project.ts'

const usualLimits = { ...limits }
afterEach(() => {
  Object.assign(limits, usualLimits)
  vi.restoreAllMocks()
})

const storeFiles = (p) => fs.readdirSync(p.storeFolder).map((name) => path.join(p.storeFolder, name))

async function storedMegabytes(p) {
  await p.abandon('nobody')
  return storeFiles(p).reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6
}

function passDays(days) {
  const now = Date.now
  vi.spyOn(Date, 'now').mockReturnValue(now() + days * dayMs)
}

test('contents are saved once, outside the project, for the owner alone', async () => {
  const content = randomBytes(1e6)
  const p = await project(Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}`, content])))
  await p.command('a1', () => {})
  expect(fs.readdirSync(p.folder)).toHaveLength(20)
  expect(await storedMegabytes(p)).toBeLessThan(4)
  for (const file of [p.storeFolder, ...storeFiles(p)]) expect(fs.statSync(file).mode & 0o077).toBe(0)
})

test('undo refuses when the checkpoint is missing, and later turns can be undone again', async () => {
  const p = await project({ file: 'old' })
  await p.command('a1', () => p.write('file', 'new'))
  fs.rmSync(p.storeFolder, { recursive: true })
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.missing' })
  await p.command('a2', () => p.write('file', 'newer'))
  await p.undo()
  expect(p.read('file')).toBe('new')
})

test('undo touches nothing when one saved file is damaged', async () => {
  const p = await project({ a: 'first', z: 'last' })
  await p.command('a1', () => ['a', 'z'].map((name) => p.write(name, 'new')))
  const store = new DatabaseSync(path.join(p.storeFolder, 'contents.db'), { timeout: 1000 })
  store.exec("UPDATE objects SET bytes = x'00' WHERE bytes = CAST('last' AS BLOB)")
  store.close()
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.missing' })
  expect([p.read('a'), p.read('z')]).toEqual(['new', 'new'])
})

test('an old turn is refused rather than passed over, and its contents are collected', async () => {
  const p = await project({ big: randomBytes(5e6), file: '0' })
  await p.command('a1', () => p.remove('big'))
  await p.writeTool('b1', 'other', 'b')
  await p.undo('b')
  passDays(limits.days + 1)
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.expired' })

  await p.command('a2', () => p.write('file', '2'))
  expect(await storedMegabytes(p)).toBeLessThan(1)
  expect((await p.undo()).turnId).toBe('a2')
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.expired' })
  await expect(p.redo('b')).rejects.toMatchObject({ code: 'checkpoint.expired' })
})

test('the oldest turns make room for new ones, while a running tool keeps its checkpoint', async () => {
  limits.historyBytes = 2.5e6
  const p = await project({ slow: 'old' })
  const close = await p.open('b1', ['slow'])
  p.write('slow', 'new')
  for (let turn = 1; turn <= 12; turn++) await p.writeTool(`a${turn}`, 'big', randomBytes(1e6))
  expect(await storedMegabytes(p)).toBeLessThan(5)
  await close()

  expect((await p.undo('b')).restored).toEqual(['slow'])
  expect([(await p.undo()).turnId, (await p.undo()).turnId]).toEqual(['a12', 'a11'])
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.expired' })
})

test("forgetting a conversation frees its contents, and forgetting the last one frees the project's", async () => {
  const p = await project({ big: randomBytes(5e6), file: 'old' })
  await p.command('a1', () => p.remove('big'))
  await p.command('b1', () => p.write('file', 'new'))
  await p.forget('a')
  expect(await storedMegabytes(p)).toBeLessThan(1)
  await expect(p.undo('a')).rejects.toMatchObject({ code: 'checkpoint.nothingToUndo' })
  expect((await p.undo('b')).restored).toEqual(['file'])
  await p.forget('b')
  expect(fs.existsSync(p.storeFolder)).toBe(false)
})

test('a full disk refuses the tool and loses nothing', async () => {
  const p = await project({ file: 'old' })
  await p.command('a1', () => p.write('file', 'new'))
  p.write('big', randomBytes(2e6))
  let pages = 1
  const exec = Connection.prototype.exec
  vi.spyOn(Connection.prototype, 'exec').mockImplementation(function (sql) {
    if (this.path.endsWith('contents.db')) exec.call(this, `PRAGMA max_page_count = ${pages}`)
    exec.call(this, sql)
  })
  await expect(p.open('a2')).rejects.toMatchObject({ code: 'storage.full' })
  await p.reaches(address, 'tools.none')

  pages = 1e6
  await p.command('a3', () => p.remove('big'))
  expect([(await p.undo()).restored, (await p.undo()).restored]).toEqual([['big'], ['file']])
})

test('a checkpoint that does not fit stops short of filling the disk, and gives back what it took', async () => {
  const p = await project({ file: 'old' })
  await p.command('a1', () => p.write('file', 'new'))
  for (const name of ['one', 'two']) p.write(name, randomBytes(9e6))
  vi.spyOn(fs, 'statfsSync')
    .mockReturnValueOnce({ blocks: 1e9, bsize: 1, bavail: 40e6 })
    .mockReturnValue({ blocks: 1e9, bsize: 1, bavail: 22e6 })
  await expect(p.open('a2')).rejects.toMatchObject({ code: 'storage.full' })
  expect(await storedMegabytes(p)).toBeLessThan(1)
  expect((await p.undo()).restored).toEqual(['file'])
})
