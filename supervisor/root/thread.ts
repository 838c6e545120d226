import type { Remote } from 'comlink'
import { messageOf } from '../../contracts/fault.ts'
import type { Clock } from '../clock.ts'
import { connect, type HostApi, type Port, type RootApi } from '../protocol.ts'

/** The part of a `Worker` that the supervisor needs. */
export interface WorkerLike extends Port {
  readonly threadId: number
  once(event: 'error' | 'exit', listener: (cause: unknown) => void): unknown
  terminate(): Promise<unknown>
}

/** The watchdog counts beats rather than time, so a laptop that wakes from sleep does not look hung. */
const beatsOfPatience = 5

/** The root's end of one worker thread. */
export class Thread {
  readonly id: number
  /** A call through this never settles if the thread dies: `onDeath` is where its callers are failed. */
  readonly host: Remote<HostApi>
  readonly #worker: WorkerLike
  readonly #clock: Clock
  readonly #deathListeners = new Set<(reason: string) => void>()
  #alive = true
  #nextBeat: unknown

  constructor(worker: WorkerLike, clock: Clock, root: RootApi) {
    this.id = worker.threadId
    this.#worker = worker
    this.#clock = clock
    this.host = connect<HostApi>(worker, root)
    worker.once('error', (error) => this.kill(`its thread failed: ${messageOf(error)}`))
    worker.once('exit', () => this.kill('its thread ended'))
  }

  /** Returns a function that stops listening. */
  onDeath(listener: (reason: string) => void): () => void {
    this.#deathListeners.add(listener)
    return () => this.#deathListeners.delete(listener)
  }

  /** Kills the thread if it ever goes this long without answering. */
  watch(hungAfterMs: number): void {
    let unanswered = 0
    const beat = (): void => {
      if (++unanswered > beatsOfPatience) return this.kill(`its thread did not answer for ${hungAfterMs} ms`)
      void this.host.ping().then(() => {
        unanswered = 0
      })
      schedule()
    }
    const schedule = (): void => {
      this.#nextBeat = this.#clock.setTimeout(beat, hungAfterMs / beatsOfPatience)
    }
    schedule()
  }

  /** Does not wait for the thread to go: one that is inside a native call goes only when that returns. */
  kill(reason: string): void {
    if (!this.#alive) return
    this.#alive = false
    this.#clock.clearTimeout(this.#nextBeat)
    void this.#worker.terminate()
    for (const listener of [...this.#deathListeners]) listener(reason)
  }
}
