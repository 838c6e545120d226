import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { eventually, stage } from '../support/stage.ts'
import { cast } from './cast.ts'
import { isAlive, startProgram } from './real-processes.ts'

const deaf = 'trap "" TERM; sleep 60 & echo $!; wait'
const onLinux = process.platform === 'linux'
const recordsIn = (home) => fs.readdirSync(path.join(home, 'processes'))

async function running(script, options = {}) {
  const play = await stage({ cast, threads: 'real', ...options })
  const id = await play.ask('puppet:a', 'begin')
  const pids = await play.ask('puppet:a', 'run', { id, script })
  const living = () => pids.filter(isAlive)
  return { ...play, id, pids, living, gone: () => eventually(() => expect(living()).toEqual([])) }
}

/** Makes this function of `fs` fail, on the root's thread, for the paths that match. */
function breakFs(name, paths, code) {
  const real = fs[name]
  const broken = vi.spyOn(fs, name).mockImplementation((file, ...rest) => {
    if (paths.test(String(file))) throw Object.assign(new Error(code), { code })
    return real(file, ...rest)
  })
  onTestFinished(() => broken.mockRestore())
}

describe.skipIf(process.platform === 'win32')('a process tree', () => {
  test('is registered, and gone when its scope has closed, even if it ignores SIGTERM', async () => {
    const { ask, id, pids, living, home, statusOf } = await running(deaf)
    expect([living(), statusOf('puppet:a').processes, recordsIn(home)]).toEqual([pids, [pids[0]], [`${pids[0]}.json`]])
    await ask('puppet:a', 'close', id)
    expect([living(), recordsIn(home)]).toEqual([[], []])
  })

  test('is asked before it is killed', async () => {
    const file = path.join(temporaryFolder(), 'farewell')
    const { ask, id, gone } = await running(`trap ': > "${file}"; exit' TERM; sleep 60 & echo $!; wait`)
    await ask('puppet:a', 'cancel', id)
    await gone()
    expect(fs.existsSync(file)).toBe(true)
  })

  test.runIf(onLinux).each([
    ['left its group and lost its parent', `setsid sh -c 'echo $$; exec sleep 60' &`],
    ['left its group and cleared its environment', `setsid env -i sh -c 'echo $$; exec sleep 60' & wait`],
    ['lost its parent and cleared its environment', `env -i sh -c 'echo $$; exec sleep 60' &`],
  ])('includes a descendant that %s', async (_, script) => {
    const { ask, id, pids, living } = await running(script)
    expect(living()).toContain(pids[1])
    await ask('puppet:a', 'close', id)
    expect(living()).toEqual([])
  })

  test.each(['crashActor', 'crashThread'])('ends after %s', async (crash) => {
    const play = await running(deaf)
    play[crash]('puppet:a')
    await play.gone()
  })

  test('that a killed supervisor left is ended by the next', async () => {
    const home = temporaryFolder()
    const { child, exited, pids } = await startProgram(path.join(home, 'processes'), 'stay')
    child.kill('SIGKILL')
    await exited
    expect(pids.filter(isAlive)).toEqual(pids)
    await (await stage({ cast, home })).close()
    expect([pids.filter(isAlive), recordsIn(home)]).toEqual([[], []])
  })

  test('whose pid has passed to another process is left alone, and damaged records are dropped', async () => {
    const stranger = spawn('sleep', ['60'], { detached: true, stdio: 'ignore' })
    onTestFinished(() => void stranger.kill())
    const home = temporaryFolder({
      [`processes/${stranger.pid}.json`]: JSON.stringify({ pid: stranger.pid, started: 'long ago' }),
      'processes/cut.json': '{"pid":',
      'processes/null.json': 'null',
      'processes/folder/file': '',
    })
    await (await stage({ cast, home })).close()
    expect([isAlive(stranger.pid), recordsIn(home)]).toEqual([true, ['folder']])
  })

  test.runIf(onLinux).each([
    ['the disk is full', 'writeFileSync', /processes/, 'ENOSPC', /disk .* is full/],
    ['the process table cannot be read', 'readFileSync', /^\/proc\/\d+\/stat$/, 'EMFILE', /EMFILE/],
  ])('is refused and ended if %s', async (_, name, paths, code, sentence) => {
    const { ask, send } = await stage({ cast, threads: 'real' })
    const id = await ask('puppet:a', 'begin')
    breakFs(name, paths, code)
    const { answer, events } = send('puppet:a', 'run', { id, script: deaf })
    await expect(answer).rejects.toThrow(sentence)
    vi.restoreAllMocks()
    expect(events[0]).toHaveLength(2)
    await eventually(() => expect(events[0].filter(isAlive)).toEqual([]))
  })

  test.runIf(onLinux)('is killed, and stays on record, if the table cannot be read when it ends', async () => {
    const { ask, id, gone, home } = await running(deaf)
    breakFs('readdirSync', /^\/proc$/, 'EIO')
    await ask('puppet:a', 'close', id)
    await gone()
    expect(recordsIn(home)).toHaveLength(1)
  })
})

test('a process folder that cannot be read does not stop the supervisor', async () => {
  const { ask } = await stage({ cast, home: temporaryFolder({ processes: 'a file' }) })
  expect(await ask('puppet:a', 'add', { a: 1 })).toBe(2)
})
