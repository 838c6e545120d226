import type { Transition } from '../../contracts/supervision.ts'
import type { Cause } from '../protocol.ts'

/** A step further back than this in its own actor's life is no longer named as a cause. */
const remembered = 256

/** Turns the causes that one incarnation names, in its own numbering, into places in the trace. */
export class Causes {
  readonly #seqs: number[] = []
  #latest = 0
  /** Messages sent in the middle of a step, which reach the root before that step does. */
  readonly #early: { step: number; effect: Transition }[] = []

  recorded(step: number, seq: number): void {
    this.#latest = step
    this.#seqs[step % remembered] = seq
    if (this.#early.length > 0) for (const early of this.#early.splice(0)) this.link(early.effect, early)
  }

  link(effect: Transition, cause: Cause | undefined): void {
    if (!cause) return
    if ('seq' in cause) effect.cause = cause.seq
    else if (cause.step > this.#latest) this.#early.push({ step: cause.step, effect })
    else if (this.#latest - cause.step < remembered) effect.cause = this.#seqs[cause.step % remembered]
  }
}
