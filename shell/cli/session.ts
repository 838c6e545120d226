import { asStorageFault } from '../../actors/database/storage-fault.ts'
import type { CallApi } from '../../contracts/api.ts'
import { dataFolder, wantedDataFolder } from '../owner/data-folder.ts'
import { Link } from '../owner/link.ts'
import { err } from './terminal.ts'

export const exitCodes = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const

const notices = {
  forOwner: 'Waiting for another troupe command to finish…',
  forClients: 'Staying until the work of other troupe commands is done…',
}

/** A second Ctrl-C this soon is the first one again, passed on by a parent such as npm. */
const echoMs = 500

/** One run of one command: its way to the API, its interruption and its exit code. */
export class Session {
  exitCode: number = exitCodes.done
  readonly #interruption = new AbortController()
  #link: Link | undefined
  #interruptedAt = 0

  /** Aborts at Ctrl-C, or when the reader of the output has gone. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal
  }

  get link(): Link {
    if (!this.#link) {
      this.#link = new Link(openDataFolder(), (notice) => err.isTerminal && err.line(notices[notice], 'dim'))
      this.#listen()
    }
    return this.#link
  }

  /** Ctrl-C abandons the call, unless it is given a signal of its own. */
  readonly call: CallApi = (name, input, options) =>
    this.link.call(name, input, { signal: this.interrupted, ...options })

  async end(): Promise<void> {
    await this.#link?.finish()
  }

  /** The first Ctrl-C cancels this command's own work. A second, or a request to end, stops everything. */
  #listen(): void {
    const stopEverything = (): void => {
      this.#interruption.abort()
      void this.#link?.close()
    }
    process.on('SIGINT', () => {
      if (this.interrupted.aborted && performance.now() - this.#interruptedAt > echoMs) return stopEverything()
      this.#interruptedAt = performance.now()
      this.#interruption.abort()
    })
    process.on('SIGTERM', () => void this.#link?.close().then(stopEverything))
    process.on('SIGHUP', () => void this.#link?.close().then(stopEverything))
    process.stdout.on('error', () => this.#interruption.abort())
    process.stderr.on('error', () => {})
  }
}

function openDataFolder(): string {
  try {
    return dataFolder()
  } catch (error) {
    throw asStorageFault(error, wantedDataFolder())
  }
}
