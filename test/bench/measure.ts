import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { readEventLines } from '../../contracts/event-lines.ts'

/** One line of the report. */
export interface Figure {
  what: string
  measured: string
  goal?: string
  holds?: boolean
}

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]

export const median = (values: number[]) => quantile(values, 0.5)

export const under = (what: string, ms: number, goalMs: number): Figure => ({
  what,
  measured: `${ms.toFixed(ms < 10 ? 1 : 0)} ms`,
  goal: `under ${goalMs} ms`,
  holds: ms < goalMs,
})

export async function timed(work: () => Promise<unknown>) {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** The median of several rounds, each of which gives a time. */
export async function medianOf(rounds: number, round: () => Promise<number>) {
  const times = []
  while (times.length < rounds) times.push(await round())
  return median(times)
}

export async function until(holds: () => unknown) {
  const deadline = performance.now() + 30_000
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${holds}`)
    await new Promise((resolve) => setTimeout(resolve, 1))
  }
}

/** A folder that lasts until the stack is disposed. */
export function scratch(stack: AsyncDisposableStack, files: Record<string, string> = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-bench-')))
  stack.defer(() => fs.rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content)
  return folder
}

/** Runs a Node program to its end. */
export async function runProgram(args: string[], options) {
  const began = performance.now()
  const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  const [stdout, stderr] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')])
  return {
    ms: performance.now() - began,
    stdout: Buffer.concat(stdout).toString(),
    stderr: Buffer.concat(stderr).toString(),
  }
}

const bin = path.resolve(import.meta.dirname, '../../shell/launcher/troupe.cjs')

/** The built product, with a data folder of its own. */
export function troupe(stack: AsyncDisposableStack, model, files = {}) {
  const [home, cwd] = [scratch(stack), scratch(stack, files)]
  const env = {
    ...process.env,
    TROUPE_HOME: home,
    TROUPE_KEY_STORE: 'file',
    OLLAMA_HOST: 'off',
    LM_STUDIO_HOST: 'off',
    TROUPE_MODEL_URL: model.url,
    TROUPE_MODEL: 'scripted',
  }

  async function serve(owner = stack) {
    const child = spawn(process.execPath, [bin, 'serve', '--port', '0', '--json'], {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    owner.defer(async () => void (child.kill() && (await once(child, 'exit'))))
    const { url, token } = JSON.parse((await once(child.stdout, 'data'))[0])
    async function call(name: string, input = {}, onEvent = undefined) {
      const request = http.request(`${url}/api/${name}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}` },
      })
      const [response] = await once(request.end(JSON.stringify(input)), 'response')
      response.setEncoding('utf8')
      if (response.statusCode !== 200) throw new Error((await response.toArray()).join(''))
      if (onEvent) return readEventLines(response, (events) => events.forEach(onEvent))
      return JSON.parse((await response.toArray()).join(''))
    }
    return { url, token, pid: child.pid, call }
  }
  return { home, cwd, serve, run: (...args: string[]) => runProgram([bin, ...args], { cwd, env }) }
}
