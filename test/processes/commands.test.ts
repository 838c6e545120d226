import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { commandEnvironment } from '../../actors/processes/environment.ts'
import { prepareOwnFolders } from '../../actors/processes/own-folders.ts'
import { runProcess } from '../../actors/processes/run-process.ts'
import { spaceOf } from '../../actors/processes/space.ts'
import { storageFault } from '../../contracts/storage.ts'
import { temporaryFolder } from '../support/folders.ts'
import { eventually, stage } from '../support/stage.ts'
import { caller } from '../tools/tool-cast.ts'
import { cast, failure, workbench } from '../tools/workbench.ts'
import { longSleep } from './running.ts'

const unconfined = () => workbench({}, { settings: { access: 'machine' } })

describe.skipIf(process.platform === 'win32')('a command', () => {
  test.each([
    ['echo one; echo two >&2; printf 三', { status: 'completed', text: 'one\ntwo\n三' }],
    ['echo no; exit 3', { status: 'failed', text: 'no\n[Exit code 3]' }],
    ['cat; read line', { status: 'failed', text: '[Exit code 1]' }],
    [String.raw`printf '\033[31mred\033[0m\0'`, { status: 'completed', text: 'red␀' }],
    ['echo last; sleep 0.1; kill 0', { status: 'failed', text: 'last\n[Ended by SIGTERM]' }],
  ])('such as %s gives its output and how it ended', async (command, outcome) => {
    const { shell, checkpoints } = await unconfined()
    expect([await shell(command), checkpoints]).toEqual([outcome, [undefined]])
  })

  test('that reaches its time limit fails with the output so far', async () => {
    const { command, gone } = longSleep()
    const { shell, progress, advance } = await unconfined()
    const outcome = shell(`echo begun; ${command}`, { timeout: 5 })
    await eventually(() => expect(progress).toEqual(['begun\n']))
    await advance(5000)
    expect([await outcome, gone()]).toEqual([failure('begun\nIt was stopped at its time limit of 5 s.'), true])
  })

  test('that floods its output is bounded in its result, its progress and its saved file', async () => {
    const { shell, progress } = await unconfined()
    const { text } = await shell('echo first; yes | head -c 30000000; echo last')
    expect(text).toMatch(/^first\n[\s\S]{1,40000}\nlast$/)
    expect(progress.join('').length).toBeLessThan(500_000)
    expect(fs.statSync(/offset \d+ of (.*)\]/.exec(text)[1]).size).toBeLessThan(10_001_000)
  })

  test('does not start until it is registered', async () => {
    const { scope, folder } = await unconfined()
    const child = scope.child()
    child.own = () => new Promise((_, reject) => setTimeout(reject, 100, storageFault('full', { path: folder })))
    const running = runProcess(child, { line: ['touch', 'ran'], folder, environment: process.env, onOutput() {} })
    await expect(running).rejects.toMatchObject({ code: 'storage.full' })
    expect(fs.readdirSync(folder)).toEqual([])
  })

  test('dies with its thread', async () => {
    const { command, started, gone } = longSleep()
    const { send, crashThread } = await stage({ cast, threads: 'real' })
    send(caller.at(), 'run', { project: { id: 'p', folder: temporaryFolder(), access: 'machine' }, command })
    await eventually(() => expect(started()).toBe(true))
    crashThread(caller.at())
    await eventually(() => expect(gone()).toBe(true))
  })

  test('dies when Troupe is killed outright, with nobody left to reap it', async () => {
    const { command, started, gone } = longSleep()
    const script = `
      import { runProcess } from '${new URL('../../actors/processes/run-process.ts', import.meta.url)}'
      const scope = { signal: new AbortController().signal, own() {} }
      runProcess(scope, { line: ['sh', '-c', process.env.SCRIPT], folder: '/', environment: process.env, onOutput() {} })`
    const env = { ...process.env, SCRIPT: `trap '' TERM; ${command} & wait` }
    const owner = spawn(process.execPath, ['--input-type=module', '-e', script], { env })
    onTestFinished(() => void owner.kill())
    await eventually(() => expect(started()).toBe(true))
    owner.kill('SIGKILL')
    await eventually(() => expect(gone()).toBe(true))
  })
})

test('the environment keeps what builds need and drops every secret', () => {
  const kept = { PATH: '/bin', JAVA_HOME: '/j', LC_ALL: 'C', https_proxy: 'http://proxy:1', GIT_AUTHOR_NAME: 'Test' }
  const dropped = {
    TROUPE_API_KEY: 'x',
    GH_TOKEN: 'x',
    DATABASE_URL: 'x',
    SSH_AUTH_SOCK: 'x',
    NIX_ACCESS_TOKENS: 'x',
    DBUS_SESSION_BUS_ADDRESS: 'x',
    NODE_COMPILE_CACHE: 'x',
    PIP_INDEX_URL: 'https://a:b@mirror/',
  }
  const environment = commandEnvironment({ confined: false }, { ...kept, ...dropped })
  expect(environment).toMatchObject(kept)
  expect(Object.keys(dropped).filter((name) => name in environment)).toEqual([])
})

test("npm keeps the user's mirror without their token", async () => {
  const user = temporaryFolder({
    '.npmrc': 'registry=https://mirror.invalid/\r\n//mirror.invalid/:_authToken=secret\r\n',
  })
  const space = spaceOf((await workbench({}, { user })).host)
  await prepareOwnFolders(space)
  expect(fs.readFileSync(commandEnvironment(space).npm_config_userconfig, 'utf8')).toBe(
    'registry=https://mirror.invalid/\n',
  )
})

test('an own folder that has outgrown its limit is emptied', async () => {
  const home = temporaryFolder({ 'spaces/p1/tmp/small': 'x', 'spaces/p1/cache/deep/large': 'x'.repeat(11) })
  const space = spaceOf((await workbench({}, { home })).host)
  await prepareOwnFolders(space, { temporary: 10, cache: 10 })
  expect([space.temporary, space.cache, space.own].map((folder) => fs.readdirSync(folder))).toEqual([
    ['small'],
    [],
    ['cache', 'measured', 'outputs', 'tmp'],
  ])
})
