import type { RecordedStep, Transition } from '../../contracts/supervision.ts'

/** The latest steps of all actors. It is kept in the root, so it outlives their threads. */
export class Trace {
  readonly #ring: RecordedStep[] = []
  readonly #capacity: number
  #recorded = 0

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  record(step: Omit<RecordedStep, 'seq'>): RecordedStep {
    const recorded = { seq: this.#recorded + 1, ...step }
    this.#ring[this.#recorded++ % this.#capacity] = recorded
    return recorded
  }

  /** Those that followed the step `after`, oldest first. */
  read(address?: string, after = 0): RecordedStep[] {
    const steps: RecordedStep[] = []
    for (let index = Math.max(after, this.#recorded - this.#capacity); index < this.#recorded; index++) {
      const step = this.#ring[index % this.#capacity]
      if (step && (address === undefined || step.address === address)) steps.push(step)
    }
    return steps
  }
}

export const withoutPayload = ({ replay: _, ...transition }: RecordedStep): Transition => transition
