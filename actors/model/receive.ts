import type { IncomingMessage } from 'node:http'
import type { Endpoint } from './endpoint.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asNetworkFault } from './network-fault.ts'
import { longestRefusal, Refusal } from './refusal.ts'
import { send } from './send.ts'

/** A model on a CPU can be silent for many minutes while it reads a long prompt. */
export const defaultStallMs = 20 * 60_000

/** How long a server has to end its answer after we have all we need, so that the socket can be used again. */
const lingerMs = 250

/**
 * Calls an endpoint, and yields the text of a successful answer as it comes.
 * It throws the signal's reason, a `Fault` for the network, or a `Refusal` for any other status.
 */
export async function* receive(
  endpoint: Endpoint,
  json: string | undefined,
  signal: AbortSignal,
  stallMs: number,
): AsyncGenerator<string> {
  signal.throwIfAborted()
  const stop = new AbortController()
  const forward = (): void => stop.abort(signal.reason)
  signal.addEventListener('abort', forward)
  let listening = true
  const stall = setTimeout(() => {
    if (listening) stop.abort(endpointFault('stalled', endpoint, { seconds: stallMs / 1000 }))
  }, stallMs)
  let response: IncomingMessage | undefined
  try {
    response = (await send(endpoint, json, stop.signal)).setEncoding('utf8')
    const { statusCode = 0, headers } = response
    if (statusCode >= 300) throw new Refusal(await beginningOf(response), statusCode, headers)
    for await (const text of response.iterator({ destroyOnReturn: false })) {
      stop.signal.throwIfAborted()
      listening = false
      yield text
      listening = true
      stall.refresh()
    }
    stop.signal.throwIfAborted()
  } catch (error) {
    stop.signal.throwIfAborted()
    throw asNetworkFault(error, endpoint)
  } finally {
    clearTimeout(stall)
    signal.removeEventListener('abort', forward)
    if (response) release(response)
  }
}

async function beginningOf(response: IncomingMessage): Promise<string> {
  let text = ''
  try {
    for await (const piece of response) {
      text += piece
      if (text.length > longestRefusal) break
    }
  } catch {
    // The status alone says more than the loss of the connection does.
  }
  return text
}

function release(response: IncomingMessage): void {
  response.resume()
  if (response.complete || response.destroyed) return
  const linger = setTimeout(() => response.destroy(), lingerMs).unref()
  response.once('close', () => clearTimeout(linger))
}
