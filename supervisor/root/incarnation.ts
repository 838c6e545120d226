import type { AskOptions } from '../../contracts/actor.ts'
import { type Fault, toFault } from '../../contracts/fault.ts'
import type { StopReason } from '../../contracts/supervision.ts'
import type { Cause, Life, Step } from '../protocol.ts'
import { unlessAborted } from '../when-aborted.ts'
import { Causes } from './causes.ts'
import type { ScopeOwner } from './scope-tree.ts'
import type { Thread } from './thread.ts'

/** A message that has not been answered. */
export interface Letter extends AskOptions {
  /** Its place in the trace. */
  seq: number
  type: string
  input: unknown
  resolve(answer: unknown): void
  reject(fault: Fault): void
}

/** The actor that sent a message, and why. */
export interface Origin {
  sender: Incarnation
  cause: Cause | undefined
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
  readonly address: string
  readonly causes: Causes = new Causes()
  readonly thread: Thread
  readonly fate: Fate
  readonly scopes = new Set<string>()
  /** Delivered and not yet answered, by call id. */
  readonly #letters = new Map<number, { letter: Letter; abandon(): void }>()
  /** Its own calls to other actors, by call id. They are abandoned when it ends. */
  readonly asks = new Map<number, AbortController>()
  readonly #ended = Promise.withResolvers<void>()
  #lastCallId = 0

  constructor(address: string, thread: Thread, fate: Fate) {
    this.address = address
    this.thread = thread
    this.fate = fate
  }

  get mailbox(): number {
    return this.#letters.size
  }

  deliver(letter: Letter): void {
    const { seq, type, input, onEvents, signal } = letter
    const callId = ++this.#lastCallId
    const abandon = (): void => void this.thread.host.abandon(this.life, callId)
    this.#letters.set(callId, { letter, abandon })
    this.thread.host.deliver(this.life, { callId, type, input, wantsEvents: onEvents !== undefined }, seq).then(
      (answer) => this.#take(callId)?.resolve(answer),
      (error: unknown) => this.#take(callId)?.reject(toFault(error)),
    )
    if (signal?.aborted) abandon()
    else signal?.addEventListener('abort', abandon)
  }

  /** A caller that has lost interest, or died, no longer holds the sender back. */
  receive(callId: number, events: unknown[]): Promise<void> | undefined {
    const letter = this.#letters.get(callId)?.letter
    const taken = letter?.onEvents?.(events)
    return taken ? unlessAborted(letter?.signal, Promise.resolve(taken)) : undefined
  }

  /**
   * Takes back the letters that came after its machine had finished. Not the first: a machine that finishes as it
   * starts would be woken for that one for ever.
   */
  recall(): Letter[] {
    return [...this.#letters.keys()].filter((callId) => callId > 1).flatMap((callId) => this.#take(callId) ?? [])
  }

  /** Resolves when it has come to rest, or has ended, after which its thread may never answer. */
  stop(): Promise<void> {
    return Promise.race([this.thread.host.stop(this.life), this.#ended.promise])
  }

  abortScope(id: string, reason: StopReason): void {
    void this.thread.host.abortScope(this.life, id, reason)
  }

  crash(reason: string): void {
    this.fate.crashed(reason)
  }

  /** Fails every call in flight with this fault. */
  end(fault: Fault): void {
    for (const callId of this.#letters.keys()) this.#take(callId)?.reject(fault)
    for (const ask of this.asks.values()) ask.abort()
    void this.thread.host.discard(this.life)
    this.#ended.resolve()
  }

  #take(callId: number): Letter | undefined {
    const delivery = this.#letters.get(callId)
    this.#letters.delete(callId)
    delivery?.letter.signal?.removeEventListener('abort', delivery.abandon)
    return delivery?.letter
  }
}
