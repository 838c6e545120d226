import type { AskOptions } from '../../contracts/actor.ts'
import type { Fault } from '../../contracts/fault.ts'
import type { StopReason } from '../../contracts/supervision.ts'
import type { Life, Step } from '../protocol.ts'
import type { ScopeOwner } from './scope-tree.ts'
import type { Thread } from './thread.ts'

/** A message that has not been answered. */
export interface Letter extends AskOptions {
  type: string
  input: unknown
  resolve(answer: unknown): void
  reject(fault: unknown): void
}

/** How an incarnation tells its cell what became of it. */
export interface Fate {
  stepped(step: Step): void
  crashed(reason: string): void
  finished(): void
}

/** The root's record of one life of one actor: what it was sent, what it has asked, and what it has open. */
export class Incarnation implements ScopeOwner {
  static #lastNumber = 0

  readonly life: Life = ++Incarnation.#lastNumber
  readonly thread: Thread
  readonly fate: Fate
  readonly scopes = new Set<string>()
  /** Delivered and not yet answered, by call id. */
  readonly letters = new Map<number, Letter>()
  /** Its own calls to other actors, by call id. They are abandoned when it ends. */
  readonly asks = new Map<number, AbortController>()
  readonly #waiters = new Set<() => void>()
  #ended = false
  #lastCallId = 0

  constructor(thread: Thread, fate: Fate) {
    this.thread = thread
    this.fate = fate
  }

  deliver(letter: Letter): void {
    const { type, input, onEvents, signal } = letter
    const callId = ++this.#lastCallId
    const abandon = (): void => void this.thread.host.abandon(this.life, callId)
    this.letters.set(callId, letter)
    this.thread.host
      .deliver(this.life, { callId, type, input, wantsEvents: onEvents !== undefined })
      .finally(() => {
        this.letters.delete(callId)
        signal?.removeEventListener('abort', abandon)
      })
      .then(letter.resolve, letter.reject)
    if (signal?.aborted) abandon()
    else signal?.addEventListener('abort', abandon)
  }

  /** Waits for a call to its thread, or for its own end, after which the call may never settle. */
  async unlessEnded(call: Promise<void>): Promise<void> {
    if (this.#ended) return
    const { promise, resolve } = Promise.withResolvers<void>()
    this.#waiters.add(resolve)
    call.then(resolve, resolve)
    await promise
    this.#waiters.delete(resolve)
  }

  abortScope(id: string, reason: StopReason): void {
    void this.thread.host.abortScope(this.life, id, reason)
  }

  crash(reason: string): void {
    this.fate.crashed(reason)
  }

  /** Fails every call in flight with this fault. */
  end(fault: Fault): void {
    for (const letter of this.letters.values()) letter.reject(fault)
    this.letters.clear()
    for (const ask of this.asks.values()) ask.abort()
    void this.thread.host.discard(this.life)
    this.#ended = true
    for (const release of this.#waiters) release()
  }
}
