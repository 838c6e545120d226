import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import lock from '../../package-lock.json' with { type: 'json' }
import { temporaryFolder } from '../support/folders.ts'
import { product } from '../support/product.ts'

/** A copy of the build, beside an `electron` package whose binary, if it has one, is this shell script. */
function installation(binary, version = manifest.devDependencies.electron.slice(1)) {
  const programs = { browser: 'echo browser >> "$LOG"', 'node_modules/electron/dist/electron': binary }
  const root = temporaryFolder({
    log: '',
    'node_modules/electron/package.json': JSON.stringify({ version }),
    'node_modules/electron/index.js': 'require("fs").appendFileSync(process.env.LOG, "download")',
    ...(binary && { 'node_modules/electron/path.txt': 'electron', 'node_modules/electron/dist/version': version }),
  })
  for (const [name, line] of Object.entries(programs))
    if (line) fs.writeFileSync(path.join(root, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 })
  fs.cpSync(path.resolve(import.meta.dirname, '../../dist'), path.join(root, 'dist'), { recursive: true })
  const LOG = path.join(root, 'log')
  const { env } = product({ env: { LOG, BROWSER: path.join(root, 'browser'), ELECTRON_RUN_AS_NODE: '1' } })
  function open(...args) {
    const child = spawn(process.execPath, [path.join(root, 'dist/main.cjs'), ...args], { env, stdio: 'ignore' })
    const ended = once(child, 'exit')
    onTestFinished(() => child.kill() && ended)
    return { child, ended }
  }
  const logs = (text) => vi.waitFor(() => expect(fs.readFileSync(LOG, 'utf8')).toBe(text), { timeout: 20_000 })
  return { root, open, logs }
}

const notes = 'echo electron >> "$LOG"'

test("installing runs no script of Electron's, and leaves it out of an installed copy", () => {
  expect(lock.packages['node_modules/electron']).toMatchObject({ dev: true })
  expect(lock.packages['node_modules/electron'].hasInstallScript).toBeUndefined()
})

describe.skipIf(process.platform === 'win32')('"troupe"', () => {
  test('gives Electron the frame and its own Node, and ends with it', async () => {
    const { root, open, logs } = installation('echo "$1|$TROUPE_NODE|$ELECTRON_RUN_AS_NODE" >> "$LOG"')
    expect(await open().ended).toEqual([0, null])
    await logs(`${root}/dist/desktop|${process.execPath}|\n`)
  })

  test('asks the app to quit when it is told to end', async () => {
    const { open, logs } = installation(`trap 'echo quit >> "$LOG"; exit' TERM; ${notes}; while :; do sleep 0.1; done`)
    const { child, ended } = open()
    await logs('electron\n')
    child.kill('SIGTERM')
    await ended
    await logs('electron\nquit\n')
  })

  test.for([
    ['the binary is absent, with no download', [undefined], [], 'browser\n'],
    ['Electron is too old', [notes, '20.0.0'], [], 'browser\n'],
    ['it is told to', [notes], ['open', '--browser'], 'browser\n'],
    ['Electron fails', [`${notes}; exit 1`], [], 'electron\nbrowser\n'],
  ])('opens the browser when %s', async ([, electron, args, log]) => {
    const { open, logs } = installation(...electron)
    open(...args)
    await logs(log)
  })
})
