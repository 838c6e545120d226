import path from 'node:path'
import type { Worker } from 'node:worker_threads'
import { kinds } from '../../actors/kinds.ts'
import { prepareStorage } from '../../actors/prepare-storage.ts'
import type { AskOptions } from '../../contracts/actor.ts'
import { type PassCall, procedureNamed } from '../../contracts/api.ts'
import { toFault } from '../../contracts/fault.ts'
import { serverFault } from '../../contracts/system.ts'
import { validate } from '../../contracts/validate.ts'
import { Supervisor } from '../../supervisor/supervisor.ts'
import { inspectorAnswers } from './procedures/inspector.ts'
import { runAnswers } from './procedures/run.ts'
import { systemAnswers } from './procedures/system.ts'
import { startThread } from './threads.ts'

type Answer = (input: never, options: AskOptions) => unknown

/** How long an exit waits for work that nobody is waiting for, such as a title. */
const looseEndsMs = 1500

/** The running product: the database, the supervisor, and the API over them. Only the lock's holder may make one. */
export class System {
  readonly #storage: { close(): void }
  readonly #supervisor: Supervisor
  readonly #answers: Record<string, Answer>
  readonly #threads = new Set<Worker>()
  /** Calls and detached turns in progress, apart from those that never end. */
  readonly #work = new Set<Promise<unknown>>()

  constructor(home: string) {
    const processFolder = path.join(home, 'processes')
    this.#storage = prepareStorage(home)
    this.#supervisor = new Supervisor({ kinds, processFolder, startThread: () => this.#startThread(home) })
    this.#answers = {
      ...runAnswers(this.#supervisor.ask, (turn) => void this.#track(turn)),
      ...systemAnswers(this.#supervisor, home),
      ...inspectorAnswers(this.#supervisor),
    }
  }

  get busy(): boolean {
    return this.#work.size > 0
  }

  readonly call: PassCall = (name, input, options = {}) => {
    const answer = this.#answer(name, input, options).catch((error: unknown) => Promise.reject(toFault(error)))
    return procedureNamed(name)?.endless ? answer : this.#track(answer)
  }

  /** Resolves once the work in progress has ended by itself. */
  async idle(): Promise<void> {
    while (this.busy) await Promise.allSettled(this.#work)
    await this.#supervisor.quiet(looseEndsMs)
  }

  /** Interrupts whatever is still running. */
  async close(): Promise<void> {
    await this.#supervisor.shutdown()
    this.#storage.close()
  }

  /** After `close`, a thread that is inside a native call still has its files open until this resolves. */
  async threadsEnded(): Promise<void> {
    await Promise.all([...this.#threads].map((thread) => thread.terminate()))
  }

  #startThread(home: string): Worker {
    const thread = startThread(home)
    this.#threads.add(thread)
    return thread.once('exit', () => this.#threads.delete(thread))
  }

  async #answer(name: string, given: unknown, options: AskOptions): Promise<unknown> {
    const procedure = procedureNamed(name)
    if (!procedure) throw serverFault('notFound', { request: name })
    const input = validate(procedure.input, given) as Record<string, string>
    if (!procedure.actor) return this.#answers[name]?.(input as never, options)
    const { contract, type, idField } = procedure.actor
    return this.#supervisor.ask(contract.at(idField && input[idField]), type, input, options)
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#work.delete(work)
    this.#work.add(work)
    work.then(forget, forget)
    return work
  }
}
