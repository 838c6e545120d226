import { AsyncLocalStorage } from 'node:async_hooks'
import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate'
import type { Replayable } from '../../contracts/supervision.ts'
import type { Cause, Step } from '../protocol.ts'
import { describeState, edgeId, isResting } from './machine-state.ts'
import { redact } from './redact.ts'

/** A busy machine's context is noted this often, so that replay can begin after its start has left the trace. */
const stepsBetweenContexts = 25

/** What the running code is a consequence of. It follows promises and timers, and so a state's effects and delays. */
const consequence = new AsyncLocalStorage<{ recorder: Recorder; cause: Cause }>()

export type OwnStep = Omit<Step, 'life' | 'at'>

/** Describes each step of one incarnation, with what caused it. */
export class Recorder {
  readonly #onStep: (step: OwnStep) => void
  #state = 'starting'
  #resting = false
  #number = 0
  #contextNotedAt = 0
  /** The step whose microsteps are being taken. */
  #taking: { edges: string[]; cause: Cause | undefined } | undefined

  constructor(onStep: (step: OwnStep) => void) {
    this.#onStep = onStep
  }

  /** Work that several actors of a thread share may carry another's cause, which is then left out. */
  get cause(): Cause | undefined {
    const current = consequence.getStore()
    return current?.recorder === this ? current.cause : undefined
  }

  /** Runs the handler of the message that the trace has under `seq`. */
  answering<Result>(seq: number, handler: () => Result): Result {
    return consequence.run({ recorder: this, cause: { seq } }, handler)
  }

  /** The only step of an actor that has no machine. */
  ready(): void {
    this.#onStep({ number: ++this.#number, event: 'start', from: this.#state, to: 'ready', resting: true, edges: [] })
  }

  follow(machine: AnyActorRef): void {
    machine.system.inspect((inspection) => {
      if (inspection.actorRef !== machine) return
      if (inspection.type === '@xstate.microstep') this.#begin().edges.push(...inspection._transitions.map(edgeId))
      if (inspection.type === '@xstate.snapshot') this.#end(inspection.event, inspection.snapshot as AnyMachineSnapshot)
    })
  }

  /** XState starts effects and timers after the microsteps and before the snapshot, so they inherit this step. */
  #begin(): { edges: string[] } {
    if (this.#taking) return this.#taking
    this.#taking = { edges: [], cause: this.cause }
    consequence.enterWith({ recorder: this, cause: { step: this.#number + 1 } })
    return this.#taking
  }

  #end({ type, ...payload }: AnyEventObject, snapshot: AnyMachineSnapshot): void {
    const { edges, cause } = this.#taking ?? { edges: [], cause: this.cause }
    this.#taking = undefined
    if (snapshot.status === 'error' || snapshot.status === 'stopped') return
    const number = ++this.#number
    const from = this.#state
    const resting = isResting(snapshot)
    const { value, cut } = redact(payload)
    const replay: Replayable = { payload: value, cut }
    if ((resting && !this.#resting) || number - this.#contextNotedAt >= stepsBetweenContexts) {
      const context = redact(snapshot.context)
      if (!context.cut) replay.context = context.value
      this.#contextNotedAt = number
    }
    this.#state = describeState(snapshot)
    this.#resting = resting
    this.#onStep({ number, event: type, from, to: this.#state, resting, edges, cause, replay })
  }
}
