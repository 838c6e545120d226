import type { Amounts, Limits, Priority, StopReason } from '../contracts/supervision.ts'

export interface ScopeOptions {
  limits?: Limits | undefined
  /** Spent at once. The scope does not open if that would pass a limit above it. */
  charge?: Amounts | undefined
  /** Makes it wait for a slot. Only a scope without a parent takes one, so children never wait on their parents. */
  priority?: Priority | undefined
  /** What `share` gave for the scope above it, which belongs to another actor. */
  parent?: string | undefined
}

/** A process that leads its own group, with all that it starts. */
export interface ProcessTree {
  pid: number
  /** A `NAME=value` entry in its environment, by which descendants that left the group are found. */
  marker?: string | undefined
}

export interface Reservation {
  /** Replaces what was reserved with what was used, once. One that its scope closes on counts as used in full. */
  settle(used: Amounts): void
}

/**
 * A piece of work: one node of both the cancellation tree and the budget tree. It lives in the root, so it outlasts
 * the thread that opened it. Whoever opens a scope closes it; cancelling it ends its processes, and if it is
 * still open a grace period later, its actor is crashed.
 */
export interface Scope {
  /** Aborts with a `stopFault` when this scope or one above it is cancelled or out of time. */
  readonly signal: AbortSignal
  /** Resolves once it is admitted and charged. Rejects with a `budgetFault` or a `stopFault`, and is then closed. */
  readonly opened: Promise<void>
  child(options?: Omit<ScopeOptions, 'parent' | 'priority'>): Scope
  /** Lets other actors open children of it: the answer is their `parent`. */
  share(): string
  /** What can still be reserved, for each resource that has a limit here or above. */
  remaining(): Promise<Amounts>
  /** Rejects with a `budgetFault` if the amounts do not fit this budget and every one above it. */
  reserve(amounts: Amounts): Promise<Reservation>
  /** Resolves once the tree is registered with the root and on disk. It ends no later than the scope does. */
  own(tree: ProcessTree): Promise<void>
  cancel(reason: StopReason): void
  /** Resolves when its processes are gone. Children that are still open go on, under the same limits. */
  close(): Promise<void>
}
