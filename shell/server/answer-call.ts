import type { IncomingMessage, ServerResponse } from 'node:http'
import type { PassCall } from '../../contracts/api.ts'
import type { Fault } from '../../contracts/fault.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import type { Procedure } from '../../contracts/procedure.ts'
import { serverFault } from '../../contracts/system.ts'

const largestBodyMb = 64
/** A watcher with this much unread is dropped, and starts again from a fresh view. */
export const longestLagBytes = 128 * 2 ** 20

const statusOfFault: Record<string, number> = {
  'server.unauthorized': 401,
  'server.foreign': 403,
  'server.notFound': 404,
  'server.tooLarge': 413,
  'conversation.busy': 409,
  'owner.leaving': 503,
  'supervisor.shuttingDown': 503,
}

export interface Callee {
  call: PassCall
  /** The connection of the server's own environment. */
  access?: ModelAccess | undefined
}

/** Runs one procedure for one request: a JSON answer, or for a stream one JSON event a line. */
export async function answerCall(
  { call, access }: Callee,
  name: string,
  procedure: Procedure,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const caller = new AbortController()
  response.on('close', () => response.writableEnded || caller.abort())
  const body = await readJson(request)
  const input = procedure.takesAccess && access ? { access, ...body } : body
  const { signal } = caller
  if (!procedure.event) return sendJson(response, 200, await call(name, input, { signal }))

  await call(name, input, { signal, onEvents: (events) => sendEvents(response, events, procedure) })
  response.end()
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
  response.end(JSON.stringify(body ?? null))
}

export function sendFault(response: ServerResponse, fault: Fault): void {
  const body = { error: fault.message, fault }
  if (response.headersSent) response.end(`${JSON.stringify({ type: 'error', ...body })}\n`)
  else sendJson(response, statusOfFault[fault.code] ?? (fault.badInput ? 400 : 500), body)
}

function sendEvents(response: ServerResponse, events: unknown[], { endless }: Procedure): Promise<void> | undefined {
  if (response.destroyed) return undefined
  if (response.writableLength > longestLagBytes) return void response.destroy()
  if (!response.headersSent)
    response.writeHead(200, { 'content-type': 'application/x-ndjson', 'cache-control': 'no-store' })
  const lines = events.map((event) => `${JSON.stringify(event)}\n`).join('')
  if (response.write(lines) || endless) return undefined
  return new Promise((resolve) => {
    const go = (): void => {
      response.off('drain', go).off('close', go)
      resolve()
    }
    response.on('drain', go).on('close', go)
  })
}

async function readJson(request: IncomingMessage): Promise<object> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    if (size > largestBodyMb * 2 ** 20) throw serverFault('tooLarge', { megabytes: largestBodyMb })
    chunks.push(chunk)
  }
  try {
    return size === 0 ? {} : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)))
  } catch {
    throw serverFault('notJson')
  }
}
