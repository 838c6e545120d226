import {
  type ActorStatus,
  type Amounts,
  type Limits,
  resources,
  type StopReason,
  stopFault,
} from '../../contracts/supervision.ts'
import { Budget } from '../budget.ts'
import type { Clock } from '../clock.ts'
import type { ProcessTree, ScopeOptions } from '../scope.ts'
import type { Admission, Ticket } from './admission.ts'
import type { OwnedTree, ProcessTrees } from './process-trees.ts'

/** The incarnation that opened a scope. */
export interface ScopeOwner {
  /** Its open scopes, which the tree keeps up to date. */
  readonly scopes: Set<string>
  abortScope(id: string, reason: StopReason): void
  crash(reason: string): void
}

interface Node {
  id: string
  parent: Node | undefined
  children: Set<Node>
  /** Absent once it is closed. */
  owner: ScopeOwner | undefined
  budget: Budget
  /** Each process tree, with its ending once that has begun. */
  trees: Map<OwnedTree, Promise<void> | undefined>
  ticket?: Ticket | undefined
  stopped?: StopReason
  deadline?: unknown
  grace?: unknown
}

/** All work in progress: who may cancel it, what it may spend, and which processes it has. */
export class ScopeTree {
  readonly #nodes = new Map<string, Node>()
  readonly #clock: Clock
  readonly #admission: Admission
  readonly #processes: ProcessTrees
  readonly #graceMs: number
  #whenEmpty: (() => void)[] = []

  constructor(clock: Clock, admission: Admission, processes: ProcessTrees, graceMs: number) {
    this.#clock = clock
    this.#admission = admission
    this.#processes = processes
    this.#graceMs = graceMs
  }

  /** Time starts to count once the scope is admitted. */
  async open(
    owner: ScopeOwner,
    id: string,
    { parent: parentId, limits, charge, priority }: ScopeOptions,
  ): Promise<void> {
    const parent = parentId === undefined ? undefined : this.#running(parentId)
    const budget = new Budget(limits, parent?.budget)
    budget.reserve(charge ?? {})
    const node: Node = { id, parent, children: new Set(), owner, budget, trees: new Map() }
    this.#nodes.set(id, node)
    parent?.children.add(node)
    owner.scopes.add(id)

    if (priority && !parent) {
      node.ticket = this.#admission.request(priority)
      await node.ticket.ready
      this.#stillOpen(id)
    }
    const timeMs = limits?.timeMs
    if (timeMs !== undefined) node.deadline = this.#clock.setTimeout(() => this.#cancel(node, 'timed_out'), timeMs)
  }

  remaining(id: string): Amounts {
    return this.#running(id).budget.remaining()
  }

  reserve(id: string, amounts: Amounts): void {
    this.#running(id).budget.reserve(amounts)
  }

  settle(id: string, reserved: Amounts, used: Amounts): void {
    this.#nodes.get(id)?.budget.settle(reserved, used)
  }

  /** A tree that cannot be registered, or comes too late, is ended on the spot. */
  async own(id: string, process: ProcessTree): Promise<void> {
    const tree = await this.#processes.identify(process)
    try {
      const node = this.#stillOpen(id)
      this.#processes.register(tree)
      node.trees.set(tree, undefined)
    } catch (error) {
      await this.#processes.end(tree)
      throw error
    }
  }

  cancel(id: string, reason: StopReason): void {
    const node = this.#nodes.get(id)
    if (node) this.#cancel(node, reason)
  }

  cancelAll(reason: StopReason): void {
    for (const node of this.#nodes.values()) this.#cancel(node, reason)
  }

  async close(id: string): Promise<void> {
    const node = this.#nodes.get(id)
    if (!node) return
    node.owner?.scopes.delete(id)
    node.owner = undefined
    node.ticket?.release()
    this.#clock.clearTimeout(node.grace)
    await this.#endProcesses(node)
    this.#prune(node)
  }

  /** Interrupts and closes all that a dead incarnation had open. */
  orphan(owner: ScopeOwner): void {
    for (const id of [...owner.scopes]) {
      this.cancel(id, 'interrupted')
      void this.close(id)
    }
  }

  /** Resolves when no scope is left, and so no process. */
  empty(): Promise<void> {
    return this.#nodes.size === 0 ? Promise.resolve() : new Promise((resolve) => this.#whenEmpty.push(resolve))
  }

  /** The spending and the limits are those of its topmost scopes, added up; the time limit is their longest. */
  holdingsOf(owner: ScopeOwner | undefined): Pick<ActorStatus, 'spent' | 'limits' | 'processes'> {
    const nodes = [...(owner?.scopes ?? [])].flatMap((id) => this.#nodes.get(id) ?? [])
    const spent: Amounts = {}
    const limits: Limits = {}
    for (const { budget } of nodes.filter(({ parent }) => parent?.owner !== owner)) {
      for (const resource of resources) {
        const [used, limit] = [budget.used[resource], budget.limits[resource]]
        if (used) spent[resource] = (spent[resource] ?? 0) + used
        if (limit !== undefined) limits[resource] = (limits[resource] ?? 0) + limit
      }
      if (budget.limits.timeMs !== undefined) limits.timeMs = Math.max(limits.timeMs ?? 0, budget.limits.timeMs)
    }
    return { spent, limits, processes: nodes.flatMap(({ trees }) => [...trees.keys()].map(({ pid }) => pid)) }
  }

  #running(id: string): Node {
    const node = this.#nodes.get(id)
    if (!node || node.stopped) throw stopFault(node?.stopped ?? 'cancelled')
    return node
  }

  #stillOpen(id: string): Node {
    const node = this.#running(id)
    if (!node.owner) throw stopFault('cancelled')
    return node
  }

  #cancel(node: Node, reason: StopReason): void {
    if (node.stopped) return
    node.stopped = reason
    node.ticket?.release()
    const { owner } = node
    if (owner) {
      owner.abortScope(node.id, reason)
      node.grace = this.#clock.setTimeout(() => owner.crash('it did not stop when it was cancelled'), this.#graceMs)
    }
    void this.#endProcesses(node)
    for (const child of node.children) this.#cancel(child, reason)
  }

  async #endProcesses({ trees }: Node): Promise<void> {
    for (const [tree, ending] of trees) {
      trees.set(tree, ending ?? this.#processes.end(tree).then(() => void trees.delete(tree)))
    }
    await Promise.all(trees.values())
  }

  #prune(node: Node): void {
    if (node.owner || node.children.size > 0 || node.trees.size > 0) return
    this.#clock.clearTimeout(node.deadline)
    this.#nodes.delete(node.id)
    node.parent?.children.delete(node)
    if (node.parent) this.#prune(node.parent)
    if (this.#nodes.size === 0) for (const resolve of this.#whenEmpty.splice(0)) resolve()
  }
}
