import type { Remote } from 'comlink'
import { type Amounts, type Resource, resources, type StopReason, stopFault } from '../../contracts/supervision.ts'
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

  open(options: ScopeOptions = {}): Scope {
    const scope = new RemoteScope(`${this.life}.${++this.#opened}`, options, this)
    this.set(scope.id, scope)
    return scope
  }
}

/** A thread's handle on a scope that lives in the root. */
class RemoteScope implements Scope {
  readonly id: string
  readonly opened: Promise<void>
  readonly #siblings: OpenScopes
  readonly #root: Remote<RootApi>
  readonly #stop = new AbortController()
  #limited: readonly Resource[] = resources
  #closed: Promise<void> | undefined

  constructor(id: string, options: ScopeOptions, siblings: OpenScopes) {
    this.id = id
    this.#siblings = siblings
    this.#root = siblings.root
    this.opened = this.#root.openScope(siblings.life, id, options).then((limited) => {
      this.#limited = limited
    })
    this.opened.catch((error: unknown) => {
      if (stopFault.is(error, 'cancelled', 'timed_out', 'interrupted')) this.#stop.abort(error)
      return this.close()
    })
  }

  get signal(): AbortSignal {
    return this.#stop.signal
  }

  child(options?: ScopeOptions): Scope {
    return this.#siblings.open({ ...options, parent: this.id })
  }

  isLimited(resource: Resource): boolean {
    return this.#limited.includes(resource)
  }

  remaining(): Promise<Amounts> {
    return this.#root.remaining(this.id)
  }

  async reserve(amounts: Amounts): Promise<Reservation> {
    await this.#root.reserve(this.id, amounts)
    let settled = false
    return {
      settle: (used) => {
        if (!settled) void this.#root.settle(this.id, amounts, used)
        settled = true
      },
    }
  }

  own(tree: ProcessTree): Promise<void> {
    return this.#root.own(this.id, tree)
  }

  cancel(reason: StopReason): void {
    void this.#root.cancelScope(this.id, reason)
    this.abort(reason)
  }

  abort(reason: StopReason): void {
    this.#stop.abort(stopFault(reason))
  }

  close(): Promise<void> {
    this.#siblings.delete(this.id)
    this.#closed ??= this.#root.closeScope(this.id)
    return this.#closed
  }
}
