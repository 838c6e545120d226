import type { Remote } from 'comlink'
import type { AnyActorRef } from 'xstate'
import { type Ask, type AskOptions, type Messages, splitAddress } from '../../contracts/actor.ts'
import { Fault, messageOf, toFault } from '../../contracts/fault.ts'
import { stopFault, supervisorFault } from '../../contracts/supervision.ts'
import { validate } from '../../contracts/validate.ts'
import type { ActorDefinition, Behaviour, Call } from '../actor.ts'
import type { Clock } from '../clock.ts'
import type { Envelope, Life, RootApi, Step } from '../protocol.ts'
import { Batcher } from './batcher.ts'
import { type OwnStep, Recorder } from './recorder.ts'
import { OpenScopes } from './remote-scope.ts'

/** What the actors of one thread share. */
export interface Hosting<Services> {
  root: Remote<RootApi>
  clock: Clock
  services: Services
  steps: Batcher<Step>
  paceMs: number
  load(kind: string): Promise<ActorDefinition<Services>>
}

/** One incarnation of one actor, on its thread. */
export class Activation<Services> {
  readonly scopes: OpenScopes
  readonly started: Promise<Behaviour<Messages> & { messages: Messages }>
  /** The messages that it is answering, and those that it has sent, by call id. */
  readonly calls = new Map<number, AbortController>()
  readonly asks = new Map<number, AskOptions>()
  readonly #life: Life
  readonly #address: string
  readonly #hosting: Hosting<Services>
  readonly #alive = new AbortController()
  readonly #recorder = new Recorder((step) => this.#step(step))
  #machine: AnyActorRef | undefined
  #resting = false
  #finished = false
  #lastCallId = 0
  #onQuiet: (() => void) | undefined

  constructor(life: Life, address: string, hosting: Hosting<Services>) {
    this.#life = life
    this.#address = address
    this.#hosting = hosting
    this.scopes = new OpenScopes(hosting.root, life)
    this.started = this.#supervised(() => this.#start())
  }

  /** At rest, with no message to answer, no answer to wait for and no work open. */
  get quiet(): boolean {
    return this.#resting && this.calls.size === 0 && this.asks.size === 0 && this.scopes.size === 0
  }

  async deliver({ callId, type, input, wantsEvents }: Envelope, seq: number): Promise<unknown> {
    // Left unanswered: the root takes it back, for the next incarnation.
    if (this.#finished) return new Promise(() => {})
    const { root } = this.#hosting
    const interest = new AbortController()
    const events = new Batcher<unknown>(
      (batch) => this.#supervised(() => root.receive(this.#life, callId, batch)),
      this.#hosting.paceMs,
    )
    const call: Call = {
      signal: interest.signal,
      emit: (event) => void (wantsEvents && !this.#alive.signal.aborted && events.push(event)),
      backlog: () => events.backlog(),
    }
    this.calls.set(callId, interest)
    try {
      const { messages, handlers } = await this.started
      this.#alive.signal.throwIfAborted()
      const message = Object.hasOwn(messages, type) ? messages[type] : undefined
      if (!message) throw supervisorFault('unknownMessage', { address: this.#address, type })
      const handle = async (): Promise<unknown> => handlers[type]?.(validate(message.input, input), call)
      return await this.#supervised(() => this.#recorder.answering(seq, handle))
    } finally {
      await events.drained()
      this.calls.delete(callId)
      this.#checkQuiet()
    }
  }

  /** The callers of an actor with a machine stay, to hear from it how their work ended. */
  cancel(seq: number): void {
    const machine = this.#machine
    if (!machine) for (const interest of this.calls.values()) interest.abort(stopFault('cancelled'))
    else if (!this.#finished) this.#recorder.answering(seq, () => machine.send({ type: 'cancel', reason: 'cancelled' }))
  }

  /** Asks its machine and its handlers to stop, and resolves when they have. */
  async stop(): Promise<void> {
    await this.started.catch(() => {})
    if (!this.#finished) this.#machine?.send({ type: 'cancel' })
    for (const interest of this.calls.values()) interest.abort(stopFault('interrupted'))
    await new Promise<void>((resolve) => {
      this.#onQuiet = resolve
      this.#checkQuiet()
    })
    await this.#hosting.steps.drained()
  }

  discard(): void {
    const reason = stopFault('interrupted')
    this.#alive.abort(reason)
    this.#machine?.stop()
    for (const scope of this.scopes.values()) scope.abort('interrupted')
    for (const interest of this.calls.values()) interest.abort(reason)
  }

  async #start(): Promise<Behaviour<Messages> & { messages: Messages }> {
    const { load, services, clock } = this.#hosting
    const { kind, id } = splitAddress(this.#address)
    const { contract, activate } = await load(kind)
    const { signal } = this.#alive
    const openScope = this.scopes.open.bind(this.scopes)
    const behaviour = await activate({ id, services, clock, signal, ask: this.#ask as Ask, openScope })
    signal.throwIfAborted()
    if (behaviour.machine) this.#run(behaviour.machine)
    else this.#recorder.ready()
    return { ...behaviour, messages: contract.messages }
  }

  #run(machine: AnyActorRef): void {
    this.#machine = machine
    this.#recorder.follow(machine)
    machine.subscribe({ error: (error) => this.#crash(error), complete: () => void this.#finish() })
    machine.start()
  }

  #step(step: OwnStep): void {
    const { steps, clock } = this.#hosting
    steps.push({ life: this.#life, at: clock.now(), ...step })
    if (step.resting) void steps.drained()
    this.#resting = step.resting
    this.#checkQuiet()
  }

  #checkQuiet(): void {
    if (this.#resting && this.calls.size === 0) this.#onQuiet?.()
  }

  /** Its last answers and steps go out before the root is told. */
  async #finish(): Promise<void> {
    if (this.#alive.signal.aborted) return
    this.#finished = true
    await this.stop()
    setImmediate(() => void this.#hosting.root.finished(this.#life))
  }

  async #supervised<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof Fault)) this.#crash(error)
      throw toFault(error)
    }
  }

  #crash(error: unknown): void {
    if (this.#alive.signal.aborted) return
    void this.#hosting.steps.flush()
    void this.#hosting.root.crashed(this.#life, messageOf(error))
    this.discard()
  }

  readonly #ask = async (address: string, type: string, input: unknown, options: AskOptions = {}): Promise<unknown> => {
    const { root, steps } = this.#hosting
    const { signal, onEvents } = options
    const callId = ++this.#lastCallId
    const abandon = (): void => void root.abandon(this.#life, callId)
    const envelope = { callId, type, input, wantsEvents: onEvents !== undefined }
    void steps.flush() // So that the trace has a cause before its effect.
    const answer = root.ask(this.#life, address, envelope, this.#recorder.cause)
    this.asks.set(callId, options)
    if (signal?.aborted) abandon()
    else signal?.addEventListener('abort', abandon)
    try {
      return await answer
    } catch (error) {
      throw toFault(error)
    } finally {
      this.asks.delete(callId)
      signal?.removeEventListener('abort', abandon)
    }
  }
}
