import type { AskOptions } from '../../contracts/actor.ts'
import { type CallApi, type PassCall, procedureNamed } from '../../contracts/api.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { ownerFault } from '../../contracts/system.ts'
import type { Server } from '../server/server.ts'
import { type OwnerCard, readCard, writeCard } from './card.ts'
import { takeLock } from './lock.ts'
import { Owner } from './owner.ts'

const retryMs = 20
const takeoverPollMs = 50
const noticeMs = 1000
/** How long an owner may be out of reach before that is an error. It may be migrating a large database. */
const patienceMs = 15_000

/** This process's way to the API. Each call goes to the owner of the data folder, and takes that role if it is free. */
export class Link {
  readonly #home: string
  readonly #onWait: (notice: 'forOwner' | 'forClients') => void
  readonly #closing = new AbortController()
  #owner: Owner | undefined
  /** How other commands reach this process while it is the owner. */
  #server: Promise<Server | undefined> | undefined
  #resident = false
  #takeover: NodeJS.Timeout | undefined
  #leaving = false
  #closed: Promise<void> | undefined

  constructor(home: string, onWait: (notice: 'forOwner' | 'forClients') => void) {
    this.#home = home
    this.#onWait = onWait
  }

  readonly pass: PassCall = async (name, input, options = {}) => {
    if (this.#leaving && procedureNamed(name)?.startsWork) throw ownerFault('leaving')
    return (this.#own(name)?.call ?? this.#callOwner)(name, input, options)
  }

  readonly call = this.pass as CallApi

  /** The app or `serve`, if one of them is the owner. */
  residentOwner(): OwnerCard | undefined {
    const card = this.#owner ? undefined : readCard(this.#home)
    if (!card?.resident) return undefined
    // An owner that was killed leaves its card behind, and by now another program may have its port.
    const free = takeLock(this.#home)
    free?.release()
    return free ? undefined : card
  }

  /** Keeps this process for as long as its server runs: it takes the folder as soon as the present owner leaves it. */
  reside(server: Server): void {
    this.#server = Promise.resolve(server)
    this.#resident = true
    if (this.#own()) return
    this.#takeover = setInterval(() => {
      try {
        this.#own()
      } catch {
        // The next call meets the same fault, and has a caller to tell.
      }
    }, takeoverPollMs)
  }

  /** Takes no new work, lets that of other commands end, then closes. */
  async finish(): Promise<void> {
    this.#leaving = true
    if (this.#owner?.busy) this.#onWait('forClients')
    await this.#owner?.idle()
    await (await this.#server)?.drain()
    await this.#owner?.idle()
    await this.close()
  }

  /** Interrupts whatever is running. */
  close(): Promise<void> {
    this.#closed ??= (async () => {
      this.#leaving = true
      this.#closing.abort()
      clearInterval(this.#takeover)
      const server = await this.#server
      await Promise.all([server?.close(), this.#owner?.close()])
    })()
    return this.#closed
  }

  #own(procedure?: string): Owner | undefined {
    if (this.#owner || this.#leaving) return this.#owner
    this.#owner = Owner.take(this.#home, procedure)
    if (this.#owner) {
      clearInterval(this.#takeover)
      this.#server = this.#publish(this.#server ?? this.#startPrivateServer())
    }
    return this.#owner
  }

  /** Without loopback this command still works, though no other can work through it. */
  async #startPrivateServer(): Promise<Server | undefined> {
    const { startServer } = await import('../server/server.ts')
    return startServer({ call: this.pass, port: 0 }).catch(() => undefined)
  }

  async #publish(starting: Promise<Server | undefined>): Promise<Server | undefined> {
    const server = await starting
    if (!server) return undefined
    try {
      writeCard(this.#home, { pid: process.pid, url: server.url, token: server.token, resident: this.#resident })
    } catch {
      // On a full disk this command can still read; others will find the owner silent, and say so.
    }
    return server
  }

  readonly #callOwner = async (name: string, input: unknown, options: AskOptions = {}): Promise<unknown> => {
    const { callServer, NotReached } = await import('../server/client.ts')
    const signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])])
    let lastOwner: number | undefined
    const began = performance.now()
    let lastHeard = began
    let announced = false
    for (;;) {
      const card = readCard(this.#home)
      if (card && card.pid !== lastOwner) lastHeard = performance.now()
      lastOwner = card?.pid
      try {
        if (card) return await callServer(card, name, input, { ...options, signal })
      } catch (error) {
        if (ownerFault.is(error, 'leaving')) lastHeard = performance.now()
        else if (!(error instanceof NotReached)) throw error
      }
      if (!announced && performance.now() - began > noticeMs) {
        announced = true
        this.#onWait('forOwner')
      }
      if (performance.now() - lastHeard > patienceMs)
        throw ownerFault('silent', { pid: card?.pid ?? '?', home: this.#home })
      await new Promise((resolve) => setTimeout(resolve, announced ? takeoverPollMs : retryMs * Math.random()))
      if (signal.aborted || this.#leaving) throw stopFault('cancelled')
      const owner = this.#own(name)
      if (owner) return owner.call(name, input, options)
    }
  }
}
