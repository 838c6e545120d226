import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'

const installInto = (folder: string) => `mkdir -p ${folder} && ln -s "$REAL_NODE" ${folder}/node`

/** Shell lines that do what each installer does, with the Node of the tests as the download. */
export const installs = { conda: installInto('conda/bin'), npm: installInto('node_modules/node/bin') }

interface Setting {
  /** The source of dist/main.cjs. */
  main?: string
  version?: string
  /** The programs on PATH, as shell lines. Each call is logged. */
  programs?: Record<string, string>
  files?: Record<string, string>
}

/** A copy of the launcher on a machine whose Node claims to be old, and whose installers download nothing. */
export function oldMachine({ main, version = '20.0.0', programs = { micromamba: installs.conda }, files }: Setting) {
  const folder = temporaryFolder({
    'claim.cjs': `Object.defineProperty(process.versions, 'node', { value: '${version}' })`,
    log: '',
    ...(main === undefined ? {} : { 'troupe/dist/main.cjs': main }),
    ...files,
  })
  const at = (name: string) => path.join(folder, name)
  fs.cpSync(path.join(import.meta.dirname, '../../shell/launcher'), at('troupe/shell/launcher'), { recursive: true })
  fs.mkdirSync(at('bin'))
  for (const [name, lines] of Object.entries(programs)) {
    const script = `#!/bin/sh\nPATH=/usr/bin:/bin\necho ${name} "$@" >> "$HOME/log"\necho chatter\n${lines}\n`
    fs.writeFileSync(at(`bin/${name}`), script, { mode: 0o755 })
  }
  const env = { PATH: at('bin'), HOME: folder, XDG_CACHE_HOME: at('cache'), REAL_NODE: process.execPath }

  function launch(args: string[] = [], { entry = 'troupe.cjs', variables = {} } = {}) {
    const command = ['--require', at('claim.cjs'), at(`troupe/shell/launcher/${entry}`), ...args]
    const child = spawn(process.execPath, command, { cwd: folder, env: { ...env, ...variables }, detached: true })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
      })
    }
    /** Resolves only when the launcher and all else that holds its output are gone. */
    const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }))
    const signalGroup = (signal: NodeJS.Signals) => process.kill(-Number(child.pid), signal)
    const printed = (text: string) =>
      expect.poll(() => output.stdout + output.stderr, { timeout: 20_000, interval: 10 }).toContain(text)
    onTestFinished(() => void child.kill('SIGKILL'))
    return { child, ended, signalGroup, printed }
  }

  return { at, launch, calls: () => fs.readFileSync(at('log'), 'utf8').split('\n').slice(0, -1) }
}
