import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import type { ModelAccess } from '../../contracts/model.ts'
import { temporaryFolder } from './folders.ts'

const bin = path.resolve(import.meta.dirname, '../../shell/launcher/troupe.cjs')

type Variables = Record<string, string | undefined>

interface ProductOptions {
  /** It reaches the product through the `TROUPE_MODEL*` variables. */
  model?: { access: ModelAccess; close?(): Promise<void> }
  /** What the project's folder holds. */
  files?: Record<string, string | Uint8Array>
  env?: Variables
}

interface LaunchOptions {
  env?: Variables
  cwd?: string
  /** All of stdin. With `null` it stays open. */
  input?: string | Uint8Array | null
  /** A command that is given Troupe's command line as its last arguments. */
  under?: string[]
}

export const variablesOf = ({ access }: { access: ModelAccess }) => ({
  TROUPE_MODEL_URL: access.url,
  TROUPE_MODEL: access.model,
  TROUPE_MODEL_PROTOCOL: access.protocol,
  TROUPE_API_KEY: access.key,
})

/** The whole lines of a text, each read as JSON. */
const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

/** The built product, as a new user has it. Its processes and its model end with the test. */
export function product({ model, files, env: extra }: ProductOptions = {}) {
  const user = temporaryFolder()
  const home = path.join(temporaryFolder(), 'data')
  const cwd = temporaryFolder(files)
  const env: Variables = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: user,
    USERPROFILE: user,
    TROUPE_HOME: home,
    TROUPE_KEY_STORE: 'file',
    OLLAMA_HOST: 'off',
    LM_STUDIO_HOST: 'off',
    ...(model && variablesOf(model)),
    ...extra,
  }
  const children: ChildProcess[] = []
  onTestFinished(async () => {
    await Promise.all(children.map(end))
    await model?.close?.()
  })

  /** Starts a command, and does not wait for it. */
  function launch(args: string[], { input = '', under = [], ...options }: LaunchOptions = {}) {
    const [program, ...rest] = [...under, process.execPath, bin, ...args]
    const child = spawn(program, rest, { cwd: options.cwd ?? cwd, env: { ...env, ...options.env } })
    children.push(child)
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
      })
    }
    child.stdin.on('error', () => {})
    if (input !== null) child.stdin.end(input)
    const prints = (text: string) =>
      vi.waitFor(() => expect(output.stdout + output.stderr).toContain(text), { timeout: 20_000, interval: 5 })
    const events = () => jsonLines(output.stdout)
    const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output, events }))
    return { child, output, prints, events, ended }
  }

  /** Runs a command to its end. */
  const run = (args: string[], options?: LaunchOptions) => launch(args, options).ended

  /** Runs a command that must succeed with `--json`, and gives the last line that it printed. */
  async function json(args: string[], options?: LaunchOptions) {
    const { code, stdout, stderr, events } = await run([...args, '--json'], options)
    expect(code, stdout + stderr).toBe(0)
    return events().at(-1)
  }

  /** Starts `troupe serve` on a free port. */
  async function serve(options?: LaunchOptions) {
    const server = launch(['serve', '--port', '0', '--json'], options)
    await server.prints('}\n')
    const [{ url, token }] = server.events()
    const post = (name: string, input: unknown = {}, init: RequestInit = {}) =>
      fetch(`${url}/api/${name}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify(input),
        ...init,
      })

    /** A procedure's answer or, for a stream, all its events. A refusal is thrown, with its fault's fields. */
    async function call(name: string, input?: unknown) {
      const response = await post(name, input)
      const text = await response.text()
      if (!response.ok) throw Object.assign(new Error(), JSON.parse(text).fault, { status: response.status })
      return response.headers.get('content-type') === 'application/json' ? JSON.parse(text) : jsonLines(text)
    }
    return { ...server, url, token, post, call }
  }

  return { home, cwd, env, launch, run, json, serve }
}

/** Asks first, so that the process can end the ones that it started. */
async function end(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return
  const force = setTimeout(() => child.kill('SIGKILL'), 3000)
  child.kill('SIGTERM')
  await once(child, 'exit')
  clearTimeout(force)
}
