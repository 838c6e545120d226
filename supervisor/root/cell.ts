import type { AskOptions } from '../../contracts/actor.ts'
import { type Fault, messageOf, toFault } from '../../contracts/fault.ts'
import { type ActorStatus, supervisorFault, type Transition } from '../../contracts/supervision.ts'
import type { Clock } from '../clock.ts'
import { afterCrash, type Policy } from '../policy.ts'
import type { Life, Step } from '../protocol.ts'
import { Incarnation, type Letter, type Origin } from './incarnation.ts'
import type { Pool } from './pool.ts'
import type { ScopeTree } from './scope-tree.ts'
import type { Thread } from './thread.ts'
import type { Trace } from './trace.ts'

/** The parts of the root that every cell shares. */
export interface Surroundings {
  clock: Clock
  pool: Pool
  scopes: ScopeTree
  trace: Trace
  cells: Map<string, Cell>
  lives: Map<Life, Incarnation>
}

/** Supervises one address through its incarnations. A sleeping actor has no cell, and so costs nothing. */
export class Cell {
  readonly address: string
  readonly kind: string
  readonly #policy: Policy
  readonly #root: Surroundings
  /** Messages that wait while the actor is falling asleep or restarting. */
  readonly #held: Letter[] = []
  #phase: 'asleep' | 'awake' | 'dozing' | 'stopping' | 'restarting' | 'failed' = 'asleep'
  #current: Incarnation | undefined
  #vacate: (() => void) | undefined
  #state = 'asleep'
  #resting = false
  #restarts = 0
  #crashTimes: number[] = []
  #lastCrash: string | undefined
  /** The wait before sleep or before a restart. */
  #timer: unknown

  constructor(address: string, kind: string, policy: Policy, root: Surroundings) {
    this.address = address
    this.kind = kind
    this.#policy = policy
    this.#root = root
    root.cells.set(address, this)
  }

  get thread(): Thread | undefined {
    return this.#current?.thread
  }

  async ask(type: string, input: unknown, options: AskOptions = {}, origin?: Origin): Promise<unknown> {
    if (this.#phase === 'failed') throw this.#parked()
    const { mailbox: limit } = this.#policy
    if (this.#mailbox >= limit) throw supervisorFault('mailboxFull', { address: this.address, limit })
    const seq = this.#noteArrival(type, origin)
    try {
      return await new Promise((resolve, reject) => {
        this.#held.push({ ...options, seq, type, input, resolve, reject })
        if (this.#phase === 'asleep') this.wake()
        else this.#deliverHeld()
      })
    } finally {
      this.#restartIdleTimer()
    }
  }

  wake(): void {
    this.#root.clock.clearTimeout(this.#timer)
    try {
      this.#incarnate()
    } catch (error) {
      const reason = `its thread could not start: ${messageOf(error)}`
      this.#rejectHeld(this.#crashed(reason))
      this.#applyPolicy(reason)
    }
  }

  crash(reason: string): void {
    if (this.#current) this.#applyPolicy(reason)
  }

  /** The machine hears first: a scope's end could start its next piece of work, which would then be cancelled too. */
  cancel(): void {
    const incarnation = this.#current
    if (!incarnation) throw supervisorFault('notAwake', { address: this.address })
    void incarnation.thread.host.cancel(incarnation.life, this.#note('cancel', this.#state))
    for (const id of incarnation.scopes) this.#root.scopes.cancel(id, 'cancelled')
  }

  /** Starts it afresh and forgives its crashes: the way out of `failed`. */
  revive(): void {
    this.#endIncarnation(this.#crashed('it was restarted'))
    this.#crashTimes = []
    this.#restart()
  }

  /** Lets the actor come to rest, for shutdown. `forget` finishes the job, whether or not this does. */
  async stop(): Promise<void> {
    this.#root.clock.clearTimeout(this.#timer)
    this.#phase = 'stopping'
    this.#rejectHeld(supervisorFault('shuttingDown'))
    await this.#current?.stop()
  }

  forget(): void {
    this.#sleep('stop', supervisorFault('shuttingDown'))
  }

  status(): ActorStatus {
    return {
      address: this.address,
      kind: this.kind,
      state: this.#state,
      thread: this.thread?.id ?? null,
      restarts: this.#restarts,
      mailbox: this.#mailbox,
      ...this.#root.scopes.holdingsOf(this.#current),
      error: this.#lastCrash,
    }
  }

  get #mailbox(): number {
    return this.#held.length + (this.#current?.mailbox ?? 0)
  }

  get #idle(): boolean {
    return this.#policy.restart !== 'permanent' && this.#resting && this.#mailbox === 0
  }

  #incarnate(): void {
    const { pool, lives } = this.#root
    const { thread, leave } = pool.place(this.#policy.thread === 'dedicated' ? this.kind : undefined)
    const incarnation = new Incarnation(this.address, thread, {
      stepped: (step) => this.#stepped(step),
      crashed: (reason) => this.crash(reason),
      finished: () => this.#finished(),
    })
    const stopListening = thread.onDeath((reason) => this.#threadDied(reason))
    lives.set(incarnation.life, incarnation)
    this.#current = incarnation
    this.#vacate = () => {
      stopListening()
      leave()
    }
    this.#phase = 'awake'
    this.#note('wake', 'starting', this.#held[0]?.seq)
    thread.host.activate(incarnation.life, this.address).catch((error: unknown) => {
      if (this.#current === incarnation) this.#refusedToStart(toFault(error))
    })
    this.#deliverHeld()
  }

  #applyPolicy(reason: string): void {
    const { clock } = this.#root
    const now = clock.now()
    const fault = this.#crashed(reason)
    this.#lastCrash = reason
    this.#crashTimes = [...this.#crashTimes.filter((at) => now - at < this.#policy.intensity.periodMs), now]
    const next = this.#phase === 'stopping' ? 'forget' : afterCrash(this.#policy, this.#crashTimes.length)
    if (next === 'forget') return this.#sleep('crash', fault)

    this.#endIncarnation(fault)
    this.#phase = next === 'park' ? 'failed' : 'restarting'
    this.#note('crash', this.#phase)
    if (next === 'park') this.#rejectHeld(this.#parked())
    else this.#timer = clock.setTimeout(() => this.#restart(), next.restartInMs)
  }

  #deliverHeld(): void {
    if (this.#phase === 'awake') for (const letter of this.#held.splice(0)) this.#current?.deliver(letter)
  }

  #rejectHeld(fault: Fault): void {
    for (const letter of this.#held.splice(0)) letter.reject(fault)
  }

  #stepped({ at, event, from, to, edges, replay, number, cause, resting }: Step): void {
    const step = this.#root.trace.record({ at, address: this.address, event, from, to, edges, replay })
    this.#current?.causes.link(step, cause)
    this.#current?.causes.recorded(number, step.seq)
    this.#state = to
    this.#resting = resting
    this.#restartIdleTimer()
  }

  #note(event: string, to: string, cause?: number): number {
    return this.#record({ event: `supervisor.${event}`, to, cause }).seq
  }

  #noteArrival(type: string, origin: Origin | undefined): number {
    const arrival = this.#record({ event: type, to: this.#state, sender: origin?.sender.address ?? 'shell' })
    origin?.sender.causes.link(arrival, origin.cause)
    return arrival.seq
  }

  #record(step: Pick<Transition, 'event' | 'to' | 'sender' | 'cause'>): Transition {
    const { trace, clock } = this.#root
    const from = this.#state
    this.#state = step.to
    return trace.record({ at: clock.now(), address: this.address, from, edges: [], ...step })
  }

  #restartIdleTimer(): void {
    if (this.#phase !== 'awake') return
    const { clock } = this.#root
    clock.clearTimeout(this.#timer)
    if (this.#idle) this.#timer = clock.setTimeout(() => void this.#doze(), this.#policy.idleMs)
  }

  /** The thread has the last word on whether the actor is at rest, and messages are held until it has spoken. */
  async #doze(): Promise<void> {
    const incarnation = this.#current
    if (!incarnation || !this.#idle) return
    this.#phase = 'dozing'
    const slept = await incarnation.thread.host.sleep(incarnation.life)
    if (this.#phase !== 'dozing' || this.#current !== incarnation) return
    if (slept) return this.#sleep('sleep')
    this.#phase = 'awake'
    this.#deliverHeld()
    this.#restartIdleTimer()
  }

  #sleep(event: string, fault: Fault = supervisorFault('notAwake', { address: this.address })): void {
    this.#endIncarnation(fault)
    this.#note(event, 'asleep')
    this.#phase = 'asleep'
    if (this.#held.length > 0) this.wake()
    else if (this.#root.cells.get(this.address) === this) this.#root.cells.delete(this.address)
  }

  #finished(): void {
    if (this.#phase !== 'stopping') this.#held.unshift(...(this.#current?.recall() ?? []))
    if (this.#policy.restart === 'permanent') this.crash('its machine reached its end')
    else this.#sleep('finish')
  }

  /** An actor that was doing nothing has lost nothing, and comes back from storage when it is next addressed. */
  #threadDied(reason: string): void {
    if (this.#idle && this.#current?.scopes.size === 0) this.#sleep('sleep')
    else this.crash(reason)
  }

  /** A fault from `activate`, such as an unknown id, is the answer to whoever woke the actor. */
  #refusedToStart(fault: Fault): void {
    if (this.#policy.restart === 'permanent') this.crash(fault.message)
    else this.#sleep('refuse', fault)
  }

  #restart(): void {
    this.#restarts++
    this.wake()
  }

  #endIncarnation(fault: Fault): void {
    const incarnation = this.#current
    this.#root.clock.clearTimeout(this.#timer)
    if (!incarnation) return
    this.#current = undefined
    this.#resting = false
    this.#root.lives.delete(incarnation.life)
    incarnation.end(fault)
    this.#root.scopes.orphan(incarnation)
    this.#vacate?.()
  }

  #crashed(reason: string): Fault {
    return supervisorFault('crashed', { address: this.address, reason })
  }

  #parked(): Fault {
    return supervisorFault('parked', { address: this.address, reason: this.#lastCrash ?? '' })
  }
}
