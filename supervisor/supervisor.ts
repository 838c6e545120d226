import { type Ask, splitAddress } from '../contracts/actor.ts'
import {
  type ActorStatus,
  type RecordedStep,
  supervisorFault,
  type ThreadStatus,
  type Transition,
} from '../contracts/supervision.ts'
import { type Clock, systemClock, within } from './clock.ts'
import { defaultPolicy, type Policy } from './policy.ts'
import { Admission } from './root/admission.ts'
import { Cell, type Surroundings } from './root/cell.ts'
import { Pool, type PoolOptions } from './root/pool.ts'
import { ProcessTrees } from './root/process-trees.ts'
import { type Route, rootApi } from './root/root-api.ts'
import { ScopeTree } from './root/scope-tree.ts'
import { Thread, type WorkerLike } from './root/thread.ts'
import { Trace, withoutPayload } from './root/trace.ts'

export interface Tuning extends PoolOptions {
  clock: Clock
  /** How much work with a priority runs at once. */
  slots: number
  /** How long a thread may go without answering before it is replaced. `null` turns the watchdog off. */
  hungAfterMs: number | null
  /** How long cancelled work has to close its scope before its actor is crashed. */
  cancelGraceMs: number
  /** How long all actors together have to come to rest at shutdown. */
  shutdownMs: number
  traceCapacity: number
}

export interface SupervisorOptions extends Partial<Tuning> {
  /** Each kind of actor. At shutdown they stop in the reverse of this order. */
  kinds: Record<string, Partial<Policy>>
  startThread(): WorkerLike
  /** Where process trees are registered. One supervisor at a time may use it. */
  processFolder: string
}

const defaultTuning: Tuning = {
  clock: systemClock,
  sharedThreads: 2,
  actorsPerThread: 32,
  threadIdleMs: 30_000,
  slots: 256,
  hungAfterMs: 10_000,
  cancelGraceMs: 10_000,
  shutdownMs: 3000,
  traceCapacity: 10_000,
}

/** The root of the actor system. It runs on the calling thread, and hosts no actor itself. */
export class Supervisor {
  readonly #options: SupervisorOptions & Tuning
  readonly #root: Surroundings
  readonly #leftoversEnded: Promise<void>
  /** Kinds that shutdown has reached, whose actors are no longer woken. */
  readonly #stoppedKinds = new Set<string>()
  #shutdown: Promise<void> | undefined

  constructor(options: SupervisorOptions) {
    this.#options = { ...defaultTuning, ...options }
    const { clock, slots, cancelGraceMs, traceCapacity, processFolder } = this.#options
    const processes = new ProcessTrees(processFolder)
    this.#leftoversEnded = processes.endLeftovers()
    this.#root = {
      clock,
      pool: new Pool(this.#options, clock, () => this.#startThread()),
      scopes: new ScopeTree(clock, new Admission(slots), processes, cancelGraceMs),
      trace: new Trace(traceCapacity),
      cells: new Map(),
      lives: new Map(),
    }
  }

  readonly ask = (async (...message: Parameters<Route>) => {
    if (this.#shutdown) throw supervisorFault('shuttingDown')
    return this.#route(...message)
  }) as Ask

  get isShuttingDown(): boolean {
    return this.#shutdown !== undefined
  }

  /** Starts an actor without a message: the way to start a permanent one. */
  wake(address: string): void {
    if (!this.#root.cells.has(address)) this.#cellAt(address).wake()
  }

  /** The actors that are awake, restarting or parked. */
  actors(): ActorStatus[] {
    return [...this.#root.cells.values()].map((cell) => cell.status())
  }

  threads(): ThreadStatus[] {
    return this.#root.pool.threads
  }

  /** The latest steps, of one actor or all, that followed the one whose `seq` is `after`. */
  trace(address?: string, after?: number): Transition[] {
    return this.#root.trace.read(address, after).map(withoutPayload)
  }

  /** The trace with its redacted payloads. Their digests must be replaced before they are shown to anybody. */
  recording(address?: string): RecordedStep[] {
    return this.#root.trace.read(address)
  }

  /** Ends an actor's work in progress as `cancelled`, with all that is under it. The actor lives on. */
  cancel(address: string): void {
    this.#awakeAt(address).cancel()
  }

  /** Crashes an actor, or the whole thread under it, and leaves the rest to its policy. */
  kill(address: string, what: 'actor' | 'thread' = 'actor'): void {
    const cell = this.#awakeAt(address)
    const { thread } = cell
    if (!thread) throw supervisorFault('notAwake', { address })
    cell.crash(what === 'actor' ? 'it was killed' : 'its thread was killed')
    if (what === 'thread') thread.kill('its thread was killed')
  }

  restart(address: string): void {
    if (this.#shutdown) throw supervisorFault('shuttingDown')
    this.#awakeAt(address).revive()
  }

  /** Waits up to `ms` for all work in progress to end by itself. */
  async quiet(ms: number): Promise<void> {
    await within(this.#root.clock, ms, this.#root.scopes.empty())
  }

  /** Interrupts all work, stops the kinds in reverse order, then ends every process and thread. Each step is bounded. */
  shutdown(): Promise<void> {
    this.#shutdown ??= this.#shutDown()
    return this.#shutdown
  }

  async #shutDown(): Promise<void> {
    const { clock, cells, scopes, pool } = this.#root
    const deadline = clock.now() + this.#options.shutdownMs
    scopes.cancelAll('interrupted')
    for (const kind of Object.keys(this.#options.kinds).reverse()) {
      this.#stoppedKinds.add(kind)
      const stopping = [...cells.values()].filter((cell) => cell.kind === kind)
      await within(clock, Math.max(0, deadline - clock.now()), Promise.allSettled(stopping.map((cell) => cell.stop())))
      for (const cell of stopping) cell.forget()
    }
    await Promise.all([scopes.empty(), this.#leftoversEnded, pool.close()])
  }

  readonly #route: Route = async (address, ...message) => this.#cellAt(address).ask(...message)

  #awakeAt(address: string): Cell {
    const cell = this.#root.cells.get(address)
    if (!cell) throw supervisorFault('notAwake', { address })
    return cell
  }

  #cellAt(address: string): Cell {
    const { kind } = splitAddress(address)
    const { kinds } = this.#options
    if (!Object.hasOwn(kinds, kind)) throw supervisorFault('unknownKind', { kind })
    if (this.#stoppedKinds.has(kind)) throw supervisorFault('shuttingDown')
    return this.#root.cells.get(address) ?? new Cell(address, kind, { ...defaultPolicy, ...kinds[kind] }, this.#root)
  }

  #startThread(): Thread {
    const { startThread, clock, hungAfterMs } = this.#options
    const thread = new Thread(startThread(), clock, rootApi(this.#root, this.#route))
    if (hungAfterMs !== null) thread.watch(hungAfterMs)
    return thread
  }
}
