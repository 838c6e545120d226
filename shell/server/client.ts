import http from 'node:http'
import type { AskOptions } from '../../contracts/actor.ts'
import { procedureNamed } from '../../contracts/api.ts'
import { readEventLines } from '../../contracts/event-lines.ts'
import { Fault } from '../../contracts/fault.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { ownerFault } from '../../contracts/system.ts'

/** The request was never sent, so it is safe to send it again. */
export class NotReached extends Error {}

const greetingMs = 5000

/** Calls a procedure of another Troupe. */
export async function callServer(
  server: { url: string; token: string },
  name: string,
  input: unknown,
  { onEvents, signal }: AskOptions = {},
): Promise<unknown> {
  try {
    const response = (await post(server, `/api/${name}`, input, signal)).setEncoding('utf8')
    if (response.statusCode === 200 && procedureNamed(name)?.event) return await readEventLines(response, onEvents)
    const body = JSON.parse((await response.toArray()).join(''))
    if (response.statusCode === 200) return body ?? undefined
    throw new Fault(body.fault)
  } catch (error) {
    if (signal?.aborted) throw stopFault('cancelled')
    throw error instanceof Fault || error instanceof NotReached ? error : ownerFault('lost')
  }
}

/** An address that opens the server's page once, and gives away no token. */
export async function loginAddress(server: { url: string; token: string }): Promise<string> {
  const response = await post(server, '/login/ticket', {})
  if (response.statusCode !== 200) throw new NotReached()
  return `${server.url}/#ticket=${JSON.parse((await response.toArray()).join(''))}`
}

/** The body waits for "100 Continue", which a server sends only for a request that it will see through. */
function post(
  { url, token }: { url: string; token: string },
  path: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<http.IncomingMessage> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', expect: '100-continue' }
  // Its own agent, so that no proxy setting applies.
  const request = http.request(new URL(path, url), { method: 'POST', headers, agent: new http.Agent(), signal })
  const silence = setTimeout(() => request.destroy(new NotReached()), greetingMs)
  return new Promise<http.IncomingMessage>((resolve, reject) => {
    request.on('continue', () => {
      clearTimeout(silence)
      request.end(JSON.stringify(input))
    })
    request.on('response', (response) => {
      if (request.writableEnded) return resolve(response)
      request.destroy() // Some other program has the port now.
      reject(new NotReached())
    })
    request.on('error', (error) => reject(request.writableEnded ? error : new NotReached()))
  }).finally(() => clearTimeout(silence))
}
