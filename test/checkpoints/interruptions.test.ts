import fs from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { heartbeatMs } from '../../actors/checkpoints/heartbeat.ts'
import { address, nextTick, project } from './project.ts'

afterEach(() => vi.restoreAllMocks())

const manyFiles = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at % 50}/${at}`, `${at}`]))

/** Does something at the first call of a function of `fs`, and slows every call down so that it can take effect. */
function interruptAt(name, interrupt) {
  const real = fs[name]
  const spy = vi.spyOn(fs, name).mockImplementation((...values) => {
    if (spy.mock.calls.length === 1) interrupt()
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
    return real(...values)
  })
  return spy
}

test('a window lost with its process is undone up to its last heartbeat, and the rest is listed', async () => {
  const first = await project({ edited: 'old', gone: 'old', later: 'old', 'moved/file': 'old' })
  await nextTick()
  await first.open('a1')
  for (const name of ['edited', 'made']) first.write(name, 'turn')
  first.remove('gone')
  await nextTick()
  await first.advance(heartbeatMs)
  await first.crashThread(address)
  await first.close()
  for (const name of ['later', 'mine']) first.write(name, 'mine')
  fs.renameSync(first.at('moved'), first.at('renamed'))

  const p = await project({}, { folder: first.folder, home: first.home })
  await p.command('b1', () => p.write('theirs', 'b'))
  expect(await p.undo('b')).toMatchObject({ deleted: ['theirs'], left: [] })
  expect(await p.undo()).toMatchObject({
    restored: ['edited', 'gone', 'moved/file'],
    deleted: ['made'],
    left: ['later', 'mine', 'renamed/file'].map((name) => ({ path: name, reason: 'unknown' })),
  })
})

test('a window that outlives a restart of the actor closes as usual', async () => {
  const p = await project({ file: 'old' }, { threads: 'real' })
  const close = await p.open('a1')
  await p.crashThread(address)
  p.write('file', 'new')
  await close()
  expect(await p.undo()).toMatchObject({ restored: ['file'], left: [] })
})

test.each([
  ['abandon', (p) => p.abandon()],
  ["the conversation's next turn", (p) => p.command('a2', () => {})],
])('%s ends the windows of a turn that died', async (_, end) => {
  const p = await project()
  await p.open('a1')
  p.write('made', 'turn')
  await end(p)
  await p.reaches(address, 'tools.none')
  p.write('mine', 'mine')
  expect(await p.undo()).toMatchObject({ deleted: ['made'], left: [] })
})

test("undo ends its own conversation's windows, and no other's", async () => {
  const p = await project()
  await p.open('a1', ['ours'])
  const close = await p.open('b1', ['theirs'])
  p.write('ours', 'a')
  expect((await p.undo()).deleted).toEqual(['ours'])
  p.write('theirs', 'b')
  await close()
  expect((await p.undo('b')).deleted).toEqual(['theirs'])
})

test('the actor sleeps only once no window is open', async () => {
  const p = await project({}, { policies: { checkpoints: { idleMs: 200 } } })
  const close = await p.open('a1')
  await p.advance(1000)
  await p.reaches(address, 'tools.running')
  await close()
  await p.advance(1000)
  await p.reaches(address, 'asleep')
})

test('a first checkpoint that its caller gives up stops reading, and opens no window', async () => {
  const p = await project(manyFiles(500))
  const reads = interruptAt('openSync', () => call.abandon())
  const call = p.send(address, 'open', p.opening('a1'))
  await expect(call.answer).rejects.toMatchObject({ code: 'stop.cancelled' })
  await p.reaches(address, 'work.idle, tools.none')
  await nextTick()
  expect(reads.mock.calls.length).toBeLessThan(500)

  reads.mockRestore()
  await p.command('a2', () => p.remove('7/7'))
  expect((await p.undo()).restored).toEqual(['7/7'])
})

test('a second undo finishes one whose thread was killed', async () => {
  const p = await project(manyFiles(500))
  const before = p.picture()
  await p.command('a1', () => fs.readdirSync(p.folder).map(p.remove))
  const renames = interruptAt('renameSync', () => p.crashThread(address))
  await expect(p.undo()).rejects.toMatchObject({ code: 'supervisor.crashed' })
  await p.advance(100)
  expect(p.picture()).not.toEqual(before)
  renames.mockRestore()

  expect((await p.undo()).restored).toHaveLength(500)
  expect(p.picture()).toEqual(before)
})

/** Lets this many writes through, and fails every later one. */
function failWritesAfter(allowed, error) {
  for (const name of ['renameSync', 'unlinkSync', 'rmdirSync', 'mkdirSync', 'chmodSync', 'symlinkSync']) {
    const real = fs[name]
    vi.spyOn(fs, name).mockImplementation((...values) => {
      if (allowed-- <= 0) throw error
      return real(...values)
    })
  }
}

test.each(['undo', 'redo'])('wherever an undo runs out of disk, a later %s ends in a whole state', async (next) => {
  const p = await project({ edited: 'old', file: 'old', 'folder/inner': 'old' })
  const before = p.picture()
  await p.command('a1', () => {
    for (const name of ['file', 'folder']) p.remove(name)
    for (const name of ['edited', 'file/inner', 'folder', 'made']) p.write(name, 'new')
  })
  const after = p.picture()

  for (let allowed = 0; allowed < 13; allowed++) {
    failWritesAfter(allowed, Object.assign(new Error('No space'), { code: 'ENOSPC' }))
    await expect(p.undo()).rejects.toMatchObject({ code: 'storage.full' })
    vi.restoreAllMocks()
    if (next === 'undo') {
      expect((await p.undo()).left).toEqual([])
      expect(p.picture()).toEqual(before)
    }
    expect((await p.redo()).left).toEqual([])
    expect(p.picture()).toEqual(after)
  }
})
