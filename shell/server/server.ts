import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import { procedureNamed } from '../../contracts/api.ts'
import { toFault } from '../../contracts/fault.ts'
import { serverFault } from '../../contracts/system.ts'
import { systemClock, within } from '../../supervisor/clock.ts'
import { answerCall, type Callee, sendFault, sendJson } from './answer-call.ts'
import { Gate } from './gate.ts'
import { sendPageFile } from './page-files.ts'

export interface ServerOptions extends Callee {
  port: number
  /** The folder of the built page. Without it there is only the API. */
  page?: string
}

export interface Server {
  url: string
  token: string
  /** Admits no more requests, and waits a little for those in progress. */
  drain(): Promise<void>
  /** Drains, then cuts the streams that are left. */
  close(): Promise<void>
}

const drainMs = 2000

/** Offers the API, and the page, on loopback. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const gate = new Gate()
  const upgraded = new Set<Duplex>()
  const inProgress = new Set<Promise<unknown>>()

  async function route(request: http.IncomingMessage, response: http.ServerResponse, pathname: string): Promise<void> {
    gate.checkOrigin(request)
    if (request.method === 'GET' && options.page) return sendPageFile(options.page, pathname, response)
    if (pathname === '/login/token') return sendJson(response, 200, gate.redeem(request))
    await gate.checkToken(request.headers.authorization)
    if (pathname === '/login/ticket') return sendJson(response, 200, gate.issueTicket())
    const name = procedureAt(pathname)
    const procedure = request.method === 'POST' ? procedureNamed(name) : undefined
    if (!procedure) throw serverFault('notFound', { request: `${request.method} ${pathname}` })
    await answerCall(options, name, procedure, request, response)
  }

  function handle(request: http.IncomingMessage, response: http.ServerResponse): void {
    if (!server.listening) return void response.destroy()
    const [pathname = ''] = (request.url ?? '').split('?')
    if (!procedureNamed(procedureAt(pathname))?.endless) {
      const closed: Promise<unknown> = new Promise((resolve) => response.on('close', resolve))
      inProgress.add(closed)
      void closed.then(() => inProgress.delete(closed))
    }
    if (request.headers.expect) response.writeContinue()
    route(request, response, pathname).catch((error: unknown) => {
      // A caller that is still sending would not see the refusal if the rest of its body were left unread.
      request.resume()
      sendFault(response, toFault(error))
    })
  }

  async function upgrade(request: http.IncomingMessage, connection: Duplex, head: Buffer): Promise<void> {
    upgraded.add(connection.on('error', () => {}).on('close', () => upgraded.delete(connection)))
    const name = procedureAt(request.url ?? '')
    try {
      gate.checkOrigin(request)
      if (!procedureNamed(name)?.endless) throw serverFault('notFound', { request: name })
      const { streamOverSocket } = await import('./socket.ts')
      streamOverSocket(options.call, gate, name, request, connection, head)
    } catch {
      connection.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    }
  }

  async function close(): Promise<void> {
    await drain()
    server.closeAllConnections()
    for (const connection of upgraded) connection.destroy()
  }

  const server = http.createServer(handle).on('checkContinue', handle).on('upgrade', upgrade)
  await once(server.listen({ port: options.port, host: '127.0.0.1', backlog: 2048 }), 'listening').catch((error) => {
    throw serverFault('portTaken', { port: options.port, reason: error.code })
  })

  async function drain(): Promise<void> {
    if (server.listening) server.close()
    await within(systemClock, drainMs, Promise.all(inProgress))
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: gate.token,
    drain,
    close,
  }
}

const procedureAt = (pathname: string): string => (pathname.startsWith('/api/') ? pathname.slice('/api/'.length) : '')
