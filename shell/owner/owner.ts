import { asStorageFault } from '../../actors/database/storage-fault.ts'
import type { AskOptions } from '../../contracts/actor.ts'
import { type PassCall, procedureNamed } from '../../contracts/api.ts'
import { dataFault } from '../../contracts/data.ts'
import { toFault } from '../../contracts/fault.ts'
import { supervisorFault } from '../../contracts/supervision.ts'
import { finishSwap } from '../data/swap.ts'
import { removeCard } from './card.ts'
import { takeLock } from './lock.ts'
import { System } from './system.ts'

/** These are how a person gets away from a database that cannot be opened. */
const remedies = ['data.restore', 'data.clear']

/** Holds the data folder's lock, and runs a system in it. The system is closed while the folder's files are replaced. */
export class Owner {
  readonly #home: string
  readonly #lock: { release(): void }
  readonly #closing = new AbortController()
  /** Ends the endless calls to the present system. */
  #watchers = new AbortController()
  #system: System | undefined
  /** The call that is working on the folder as a whole. It never rejects. */
  #chore: Promise<unknown> | undefined
  /** Other calls wait for this, which never rejects either. */
  #pause: Promise<unknown> | undefined

  /** Nothing if another process owns the folder. `procedure` is the first that will be called. */
  static take(home: string, procedure = ''): Owner | undefined {
    const lock = takeLock(home)
    if (!lock) return undefined
    try {
      removeCard(home)
      const owner = new Owner(home, lock)
      if (remedies.includes(procedure)) finishSwap(home)
      else owner.#open()
      return owner
    } catch (error) {
      lock.release()
      throw asStorageFault(error, home)
    }
  }

  private constructor(home: string, lock: { release(): void }) {
    this.#home = home
    this.#lock = lock
  }

  get busy(): boolean {
    return Boolean(this.#chore || this.#system?.busy)
  }

  readonly call: PassCall = async (name, input, options = {}) => {
    while (this.#pause) await this.#pause
    const procedure = procedureNamed(name)
    if (procedure && name.startsWith('data.')) return this.#answerAboutData(name, input, options)
    if (!procedure?.endless) return this.#open().call(name, input, options)
    const { signal } = this.#watchers
    await this.#open().call(name, input, until(signal, options))
    if (signal.aborted) throw supervisorFault('shuttingDown')
    return undefined
  }

  /** Resolves once the work in progress has ended by itself. */
  async idle(): Promise<void> {
    do {
      await this.#chore
      await this.#system?.idle()
    } while (this.busy)
  }

  /** Interrupts whatever is still running, and gives up the folder. */
  async close(): Promise<void> {
    this.#closing.abort()
    await Promise.all([this.#system?.close(), this.#chore])
    removeCard(this.#home)
    this.#lock.release()
  }

  #open(): System {
    if (this.#system) return this.#system
    if (this.#closing.signal.aborted) throw supervisorFault('shuttingDown')
    try {
      finishSwap(this.#home)
      this.#system = new System(this.#home)
      return this.#system
    } catch (error) {
      throw asStorageFault(error, this.#home)
    }
  }

  #answerAboutData(name: string, input: unknown, options: AskOptions): Promise<unknown> {
    const isChore = procedureNamed(name)?.startsWork
    if (isChore && this.#chore) throw dataFault('busy')
    const folder = { home: this.#home, whileClosed: this.#whileClosed }
    const answer = import('./procedures/data.ts')
      .then(({ answerAboutData }) => answerAboutData(folder, name, input, until(this.#closing.signal, options)))
      .catch((error: unknown) => Promise.reject(toFault(asStorageFault(error, this.#home))))
    if (isChore) {
      this.#chore = Promise.allSettled([answer]).then(() => {
        this.#chore = undefined
      })
    }
    return answer
  }

  /** The next call opens a new system. */
  readonly #whileClosed = <Result>(work: () => Result | Promise<Result>): Promise<Result> => {
    const result = this.#closeSystem().then(work)
    this.#pause = Promise.allSettled([result]).then(() => {
      this.#pause = undefined
    })
    return result
  }

  async #closeSystem(): Promise<void> {
    const system = this.#system
    this.#system = undefined
    this.#watchers.abort()
    this.#watchers = new AbortController()
    await system?.close()
    await system?.threadsEnded()
  }
}

function until(end: AbortSignal, options: AskOptions): AskOptions {
  return { ...options, signal: options.signal ? AbortSignal.any([end, options.signal]) : end }
}
