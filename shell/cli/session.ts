import { asStorageFault } from '../../actors/database/storage-fault.ts'
import type { CallApi } from '../../contracts/api.ts'
import { dataFolder, wantedDataFolder } from '../owner/data-folder.ts'
import { Link } from '../owner/link.ts'
import { err } from './terminal.ts'

export const exitCodes = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const

const notices = {
  forOwner: 'Waiting for another troupe command that owns the data folder…',
  forClients: 'Staying until the work of other troupe commands is done; Ctrl-C twice stops that too…',
}

/** A second Ctrl-C this soon is the first one again, passed on by a parent such as npm. */
const echoMs = 500
/** How long a command that was told to stop waits for a reader to take the rest of its output. */
const lastWordsMs = 2000

/** One run of one command: its way to the API, its interruption and its exit code. */
export class Session {
  exitCode: number = exitCodes.done
  readonly #interruption = new AbortController()
  #link: Link | undefined
  #firstCtrlCAt: number | undefined
  #stopping = false

  /** Aborts at Ctrl-C, or when the reader of the output has gone. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal
  }

  get link(): Link {
    if (!this.#link) {
      this.#link = new Link(openDataFolder(), (notice) => err.isTerminal && err.line(notices[notice], 'dim'))
      this.#listen(this.#link)
    }
    return this.#link
  }

  /** Ctrl-C abandons the call, unless it is given a signal of its own. */
  readonly call: CallApi = (name, input, options) =>
    this.link.call(name, input, { signal: this.interrupted, ...options })

  async end(): Promise<void> {
    if (this.#stopping && this.exitCode === exitCodes.failed) this.exitCode = exitCodes.interrupted
    await this.#link?.finish()
  }

  /** The first Ctrl-C cancels this command's own work. A second, or a request to end, stops everything. */
  #listen(link: Link): void {
    process.on('SIGINT', () => {
      this.#firstCtrlCAt ??= performance.now()
      this.#interruption.abort()
      if (performance.now() - this.#firstCtrlCAt > echoMs) void this.#stopEverything(link)
    })
    process.on('SIGTERM', () => this.#stopEverything(link))
    process.on('SIGHUP', () => this.#stopEverything(link))
    process.stdout.on('error', () => this.#interruption.abort())
    process.stderr.on('error', () => {})
  }

  /** The link closes first, so that turns end as interrupted, and queued prompts are held instead of cancelled. */
  async #stopEverything(link: Link): Promise<void> {
    this.#stopping = true
    await link.close()
    this.#interruption.abort()
    setTimeout(() => process.exit(exitCodes.interrupted), lastWordsMs)
  }
}

function openDataFolder(): string {
  try {
    return dataFolder()
  } catch (error) {
    throw asStorageFault(error, wantedDataFolder())
  }
}
