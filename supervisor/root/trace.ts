import type { Transition } from '../../contracts/supervision.ts'

/** The latest transitions of all actors. It is kept in the root, so it outlives their threads. */
export class Trace {
  readonly #ring: Transition[] = []
  readonly #capacity: number
  #recorded = 0

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  record(transition: Transition): void {
    this.#ring[this.#recorded++ % this.#capacity] = transition
  }

  /** Oldest first. */
  read(address?: string): Transition[] {
    const oldest = this.#recorded % this.#capacity
    const all = [...this.#ring.slice(oldest), ...this.#ring.slice(0, oldest)]
    return address === undefined ? all : all.filter((transition) => transition.address === address)
  }
}
