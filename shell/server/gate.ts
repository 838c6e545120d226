import type { IncomingMessage } from 'node:http'
import { serverFault } from '../../contracts/system.ts'

const ticketLifeMs = 60_000

const newSecret = (): string => Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString('base64url')

/** Decides who may use a server. */
export class Gate {
  readonly token = newSecret()
  readonly #tickets = new Set<string>()

  /** Refuses a page of another site, and a name that has been pointed at this machine. */
  checkOrigin({ headers, socket }: IncomingMessage): void {
    const ownHosts = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`]
    const foreignHost = !ownHosts.includes(headers.host ?? '')
    if (foreignHost || (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)) {
      throw serverFault('foreign')
    }
  }

  async checkToken(authorization = ''): Promise<void> {
    const { timingSafeEqual } = await import('node:crypto')
    const given = Buffer.from(authorization)
    const wanted = Buffer.from(`Bearer ${this.token}`)
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) throw serverFault('unauthorized')
  }

  /** Stands for the token on a browser's command line, which other programs can read. It works once. */
  issueTicket(): string {
    const ticket = newSecret()
    this.#tickets.add(ticket)
    setTimeout(() => this.#tickets.delete(ticket), ticketLifeMs).unref()
    return ticket
  }

  redeem({ headers }: IncomingMessage): string {
    if (!this.#tickets.delete(headers.authorization?.replace('Ticket ', '') ?? '')) throw serverFault('unauthorized')
    return this.token
  }
}
