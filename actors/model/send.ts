import http, { type IncomingMessage } from 'node:http'
import type { Endpoint } from './endpoint.ts'
import { endpointFault, printable } from './endpoint-fault.ts'
import { agentFor } from './http.ts'

const mostRedirects = 5

/** POSTs the JSON, or GETs without any. It follows redirects only within the origin: the key and the text are private. */
export async function send(
  endpoint: Endpoint,
  json: string | undefined,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const body = json === undefined ? undefined : Buffer.from(json)
  let url = endpoint.url
  for (let redirects = 0; ; redirects++) {
    const response = await sendOnce(url, endpoint.headers, body, signal)
    const { statusCode = 0, headers } = response
    if (statusCode < 300 || statusCode >= 400 || !headers.location) return response
    response.destroy()
    const next = URL.parse(headers.location, url)
    if (next?.origin !== url.origin || statusCode === 303 || redirects === mostRedirects) {
      const target = printable((next?.href ?? headers.location).replace(/\?.*/, ''), endpoint.key)
      throw endpointFault('redirected', endpoint, { target })
    }
    url = next
  }
}

async function sendOnce(
  url: URL,
  headers: Record<string, string>,
  body: Buffer | undefined,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const agent = await agentFor(url)
  signal.throwIfAborted()
  return new Promise((resolve, reject) => {
    const request = http.request(url, { agent, headers, method: body ? 'POST' : 'GET' }, resolve)
    // Node's own `signal` option watches the whole stream for its end, which costs more than the rest of the request.
    signal.addEventListener('abort', () => {
      reject(signal.reason)
      request.destroy(signal.reason)
    })
    if (body) request.setHeader('content-type', 'application/json')
    let answered = (): boolean => false
    request.once('socket', (socket) => {
      const before = socket.bytesRead
      answered = () => socket.bytesRead > before
    })
    request.once('timeout', () => {
      if (request.socket?.connecting) request.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' }))
    })
    request.on('error', (error: NodeJS.ErrnoException) => {
      // The server closed a kept socket just as we took it up.
      const stale = request.reusedSocket && !answered() && (error.code === 'ECONNRESET' || error.code === 'EPIPE')
      if (stale && !signal.aborted) resolve(sendOnce(url, headers, body, signal))
      else reject(error)
    })
    request.end(body)
  })
}
