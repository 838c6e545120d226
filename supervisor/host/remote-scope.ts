import type { Remote } from 'comlink'
import { type Amounts, type StopReason, stopFault } from '../../contracts/supervision.ts'
import { Budget } from '../budget.ts'
import type { Life, RootApi } from '../protocol.ts'
import type { ProcessTree, Reservation, Scope, ScopeOptions } from '../scope.ts'

/** The scopes that one incarnation has open. */
export class OpenScopes extends Map<string, RemoteScope> {
  readonly root: Remote<RootApi>
  readonly life: Life
  #opened = 0

  constructor(root: Remote<RootApi>, life: Life) {
    super()
    this.root = root
    this.life = life
  }

  open(options: ScopeOptions = {}, parent?: RemoteScope): Scope {
    return new RemoteScope(`${this.life}.${++this.#opened}`, options, this, parent)
  }
}

/**
 * A thread's handle on a scope that lives in the root. While no other actor can spend from its tree, the thread knows
 * all that the root does of the budget. It then decides from its own copy, and tells the root without waiting.
 */
class RemoteScope implements Scope {
  readonly opened: Promise<void>
  readonly #id: string
  readonly #siblings: OpenScopes
  readonly #root: Remote<RootApi>
  /** This scope, and those above it that this incarnation opened. */
  readonly #line: RemoteScope[]
  readonly #tree: { isShared: boolean }
  readonly #budget: Budget
  readonly #stop = new AbortController()
  #closed: Promise<void> | undefined

  constructor(id: string, options: ScopeOptions, siblings: OpenScopes, parent: RemoteScope | undefined) {
    this.#id = id
    this.#siblings = siblings.set(id, this)
    this.#root = siblings.root
    this.#line = parent ? [this, ...parent.#line] : [this]
    this.#tree = parent ? parent.#tree : { isShared: options.parent !== undefined }
    this.#budget = new Budget(options.limits, parent ? parent.#budget : undefined)
    this.opened = this.#open(options, parent)
    this.opened.catch((error: unknown) => this.#refused(error))
  }

  get signal(): AbortSignal {
    return this.#stop.signal
  }

  child(options?: ScopeOptions): Scope {
    return this.#siblings.open({ ...options, parent: this.#id }, this)
  }

  share(): string {
    this.#tree.isShared = true
    return this.#id
  }

  async remaining(): Promise<Amounts> {
    return this.#decidesHere ? this.#budget.remaining() : this.#root.remaining(this.#id)
  }

  async reserve(amounts: Amounts): Promise<Reservation> {
    if (this.#decidesHere) {
      this.#budget.reserve(amounts)
      // The root can refuse only if it has just stopped this scope, and then the signal is on its way.
      this.#root.reserve(this.#id, amounts).catch(() => {})
    } else {
      await this.#root.reserve(this.#id, amounts)
      this.#budget.settle({}, amounts)
    }
    let settled = false
    return {
      settle: (used) => {
        if (settled) return
        settled = true
        this.#budget.settle(amounts, used)
        void this.#root.settle(this.#id, amounts, used)
      },
    }
  }

  own(tree: ProcessTree): Promise<void> {
    return this.#root.own(this.#id, tree)
  }

  cancel(reason: StopReason): void {
    void this.#root.cancelScope(this.#id, reason)
    this.abort(reason)
  }

  abort(reason: StopReason): void {
    this.#stop.abort(stopFault(reason))
  }

  close(): Promise<void> {
    this.#siblings.delete(this.#id)
    this.#closed ??= this.#root.closeScope(this.#id)
    return this.#closed
  }

  get #decidesHere(): boolean {
    return !this.#tree.isShared && !this.#closed && !this.#line.some(({ signal }) => signal.aborted)
  }

  /** A scope without a parent waits for the root, which may have to find it a slot. */
  async #open(options: ScopeOptions, parent: RemoteScope | undefined): Promise<void> {
    const open = (): Promise<void> => this.#root.openScope(this.#siblings.life, this.#id, options)
    if (parent ? parent.#decidesHere : false) {
      this.#budget.reserve(options.charge ?? {})
      open().catch((error: unknown) => this.#refused(error))
    } else {
      await open()
      this.#budget.settle({}, options.charge ?? {})
    }
  }

  #refused(error: unknown): void {
    if (stopFault.is(error, 'cancelled', 'timed_out', 'interrupted')) this.#stop.abort(error)
    void this.close()
  }
}
