import type { Priority } from '../../contracts/supervision.ts'

export interface Ticket {
  /** Resolves when the slot is granted, or when the ticket is released before that. */
  readonly ready: Promise<void>
  /** Gives the slot back, or leaves the line. */
  release(): void
}

interface Holder {
  priority: Priority
  admit(): void
}

/** Lets so much work run at once. People go first, and the last slot is only ever given to a person. */
export class Admission {
  readonly #slots: number
  readonly #running = new Set<Holder>()
  readonly #waiting: Record<Priority, Set<Holder>> = { interactive: new Set(), background: new Set() }

  constructor(slots: number) {
    this.#slots = slots
  }

  request(priority: Priority): Ticket {
    const { promise: ready, resolve: admit } = Promise.withResolvers<void>()
    const holder = { priority, admit }
    this.#waiting[priority].add(holder)
    this.#admit()
    return { ready, release: () => this.#release(holder) }
  }

  #release(holder: Holder): void {
    this.#waiting[holder.priority].delete(holder)
    this.#running.delete(holder)
    holder.admit()
    this.#admit()
  }

  #admit(): void {
    this.#fill(this.#waiting.interactive, this.#slots)
    this.#fill(this.#waiting.background, this.#slots - 1)
  }

  #fill(line: Set<Holder>, slots: number): void {
    for (const holder of line) {
      if (this.#running.size >= slots) return
      line.delete(holder)
      this.#running.add(holder)
      holder.admit()
    }
  }
}
