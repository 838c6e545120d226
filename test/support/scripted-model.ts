import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import type { ModelAccess, Protocol } from '../../contracts/model.ts'
import { flatten, type ScriptedReply, say } from './scripted-steps.ts'
import { type Wire, wires } from './scripted-wires.ts'

export * from './scripted-steps.ts'

interface ScriptedRequest {
  index: number
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whatever was sent.
  body: any
  raw: string
  headers: http.IncomingHttpHeaders
  /** The texts of the tool results, oldest first. */
  results: string[]
  /** The names of the tools on offer. */
  tools: string[]
  /** Resolves when the reply has ended or the client has left. */
  closed: Promise<void>
}

/** Replies in order, or a function that gives each one. */
export type Script = ScriptedReply[] | ((request: ScriptedRequest) => ScriptedReply)

export interface ScriptedModelOptions {
  protocol?: Protocol
  /** Answers the requests that offer no tools: titles, summaries and connection tests. */
  internal?: Script
  /** The entries of `GET /models`. */
  models?: object[]
}

/** A model server on loopback that speaks a real wire protocol. After an array's last reply it says "done". */
export async function scriptedModel(script: Script = [], options: ScriptedModelOptions = {}) {
  const { protocol = 'openai-chat', models = [{ id: 'scripted' }] } = options
  const wire = wires[protocol]
  const turns = { script, seen: [] as ScriptedRequest[], otherwise: say('done') }
  const internal = { script: options.internal ?? [], seen: [] as ScriptedRequest[], otherwise: say('Scripted title') }

  const server = http.createServer(async (incoming, response) => {
    const path = incoming.url?.split('?')[0]
    if (path === '/v1/models') return sendJson(response, 200, { data: models })
    if (path !== `/v1${wire.path}`) return sendJson(response, 404, { error: { message: 'Not found' } })
    const closed = new Promise<void>((resolve) => response.once('close', resolve))
    const chunks = await incoming.toArray().catch(() => undefined)
    if (!chunks) return
    const raw = Buffer.concat(chunks).toString()
    const body = JSON.parse(raw)
    const tools = (body.tools ?? []).map((tool) => (tool.function ?? tool).name)
    const { script, seen, otherwise } = tools.length ? turns : internal
    const { headers } = incoming
    const request = { index: seen.length, body, raw, headers, results: wire.results(body), tools, closed }
    seen.push(request)
    const reply = typeof script === 'function' ? script(request) : (script[request.index] ?? otherwise)
    await play(reply, wire, response)
  })
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening')

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  const access: ModelAccess = { protocol, url, model: 'scripted', key: 'sk-scripted-5d1c0e77' }
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections())
  return { url, access, requests: turns.seen, internal: internal.seen, close, [Symbol.asyncDispose]: close }
}

async function play(reply: ScriptedReply, wire: Wire, response: http.ServerResponse) {
  const writer = wire.writer()
  const ending = { usage: { inputTokens: 100, outputTokens: 10 }, called: false, truncated: false }
  const write = (text: string) => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' }).write(writer.start())
    response.write(text)
  }
  for await (const step of flatten(reply)) {
    if (response.destroyed) return
    switch (step.step) {
      case 'say':
        write(step.pieces.map(writer.say).join(''))
        break
      case 'think':
        write(writer.think(step.text))
        break
      case 'call':
        ending.called = true
        write(writer.call(step.id ?? `call_${++callCount}`, step.name, step.arguments))
        break
      case 'usage':
        Object.assign(ending.usage, step.usage)
        break
      case 'truncate':
        ending.truncated = true
        break
      case 'raw':
        write(step.text)
        break
      case 'hang':
        return write('')
      case 'cut':
        write('')
        return response.end()
      case 'refuse':
        return sendJson(response, step.status, step.body, step.headers)
    }
  }
  write(writer.finish(ending))
  response.end()
}

let callCount = 0

function sendJson(response: http.ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(typeof body === 'string' ? body : JSON.stringify(body))
}
