import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { systemClock, within } from '../../supervisor/clock.ts'

export interface ServerProcessOptions {
  node: string
  /** The built `main.cjs`. */
  script: string
  env: NodeJS.ProcessEnv
  /** Called after every start, with an address that logs the page in. */
  onReady(address: string): void
  /** It could not start, or it keeps dying. The reason is the last that it printed, or else how it ended. */
  onFailed(reason: string): void
}

const restartLimit = { times: 3, withinMs: 60_000 }
const keptErrorLength = 2000

/** Runs `troupe serve` on plain Node, so that none of Troupe's own work depends on Electron. */
export class ServerProcess {
  /** Unset while no server listens, when any other program may have its port. */
  origin: string | undefined
  readonly #options: ServerProcessOptions
  #child: ChildProcessWithoutNullStreams
  #deaths: number[] = []
  #stopping = false

  constructor(options: ServerProcessOptions) {
    this.#options = options
    this.#child = this.#start()
  }

  /** Asks the server to end, and kills it if it has not within the grace period. */
  async stop(graceMs = 5000): Promise<void> {
    this.#stopping = true
    const child = this.#child
    if (child.exitCode !== null || child.signalCode !== null) return
    child.stdin.end()
    const exited = new Promise((resolve) => child.on('exit', resolve))
    if (!(await within(systemClock, graceMs, exited))) child.kill('SIGKILL')
  }

  #start(): ChildProcessWithoutNullStreams {
    const { node, script, env, onReady } = this.#options
    // In a group of its own it does not hear a terminal's Ctrl-C, which would look like a crash from here.
    const detached = process.platform !== 'win32'
    const child = spawn(node, [script, 'serve', '--framed', '--json'], { env, detached, windowsHide: true })
    let errors = ''
    child.stdin.on('error', () => {})
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-keptErrorLength)
    })
    createInterface(child.stdout).on('line', (line) => {
      // A module that NODE_OPTIONS preloads may print too.
      if (!line.startsWith('{"url":') || this.#stopping) return
      const { url, token } = JSON.parse(line)
      this.origin = url
      onReady(`${url}/#token=${token}`)
    })
    child.on('error', ({ message }) => {
      errors = message
    })
    child.on('close', (code, signal) => this.#ended(errors.trim() || `troupe serve: ${signal ?? code}`))
    return child
  }

  #ended(reason: string): void {
    const hadStarted = this.origin !== undefined
    this.origin = undefined
    if (this.#stopping) return
    const now = performance.now()
    this.#deaths = [...this.#deaths.filter((at) => now - at < restartLimit.withinMs), now]
    if (hadStarted && this.#deaths.length <= restartLimit.times) this.#child = this.#start()
    else this.#options.onFailed(reason)
  }
}
