import type { ThreadStatus } from '../../contracts/supervision.ts'
import { type Clock, within } from '../clock.ts'
import type { Thread } from './thread.ts'

export interface PoolOptions {
  /** The most shared threads there will be. */
  sharedThreads: number
  /** Another shared thread starts only when each has this many actors. */
  actorsPerThread: number
  /** How long a thread with no actors is kept. */
  threadIdleMs: number
}

interface Member {
  thread: Thread
  /** The kind that it is dedicated to, if any. */
  kind: string | undefined
  actors: number
  retirement?: unknown
}

const closingMs = 1000

/** Starts threads when actors need them, and ends those that stay empty. */
export class Pool {
  readonly #members = new Set<Member>()
  readonly #options: PoolOptions
  readonly #clock: Clock
  readonly #startThread: () => Thread

  constructor(options: PoolOptions, clock: Clock, startThread: () => Thread) {
    this.#options = options
    this.#clock = clock
    this.#startThread = startThread
  }

  get threads(): ThreadStatus[] {
    return [...this.#members].map(({ thread, kind }) => ({ id: thread.id, kind: kind ?? null }))
  }

  /** A place for one actor: on the thread dedicated to `kind` or, without one, on a shared thread. */
  place(kind: string | undefined): { thread: Thread; leave(): void } {
    const member = this.#roomiest(kind) ?? this.#add(kind)
    member.actors++
    this.#clock.clearTimeout(member.retirement)
    return { thread: member.thread, leave: () => this.#leave(member) }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#members].map((member) => this.#retire(member)))
  }

  #roomiest(kind: string | undefined): Member | undefined {
    const candidates = [...this.#members].filter((member) => member.kind === kind).sort((a, b) => a.actors - b.actors)
    const [roomiest] = candidates
    const mayGrow = kind === undefined && candidates.length < this.#options.sharedThreads
    return mayGrow && roomiest && roomiest.actors >= this.#options.actorsPerThread ? undefined : roomiest
  }

  #add(kind: string | undefined): Member {
    const member: Member = { thread: this.#startThread(), kind, actors: 0 }
    this.#members.add(member)
    member.thread.onDeath(() => this.#remove(member))
    return member
  }

  #leave(member: Member): void {
    if (--member.actors > 0 || !this.#members.has(member)) return
    member.retirement = this.#clock.setTimeout(() => void this.#retire(member), this.#options.threadIdleMs)
  }

  async #retire(member: Member): Promise<void> {
    this.#remove(member)
    await within(this.#clock, closingMs, member.thread.host.close())
    member.thread.kill('its thread was closed')
  }

  #remove(member: Member): void {
    this.#clock.clearTimeout(member.retirement)
    this.#members.delete(member)
  }
}
