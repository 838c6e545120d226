import type { OutputOf } from '../../contracts/actor.ts'
import type { connections } from '../../contracts/connection.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import { endpointOf } from '../model/endpoint.ts'
import { printable } from '../model/endpoint-fault.ts'
import { loadProtocol, streamReply } from '../model/stream-reply.ts'
import type { ModelRequest } from '../model/types.ts'

const request: ModelRequest = {
  system: '',
  messages: [{ role: 'user', text: 'Reply with the single word OK.' }],
  maxOutputTokens: 64,
}

/** Long enough for a local server to load its model. */
const stallMs = 120_000

/** A real, tiny call. It is repeated only when the provider asks for another wording, which it can do once for each. */
export async function tryConnection(
  access: ModelAccess,
  signal: AbortSignal,
): Promise<OutputOf<typeof connections.messages.test>> {
  const { url, key } = endpointOf(access, (await loadProtocol[access.protocol]()).path)
  const said = { text: '', reasoning: '' }
  const collect = (kind: keyof typeof said) => (piece: string) => {
    said[kind] += piece
  }
  const sink = { text: collect('text'), reasoning: collect('reasoning'), backlog: () => undefined }
  const began = performance.now()
  try {
    await streamReply(access, request, sink, signal, stallMs)
  } catch (error) {
    if (modelFault.is(error, 'adjusted')) return tryConnection(access, signal)
    throw error
  }
  const durationMs = Math.round(performance.now() - began)
  return { url: url.href, model: access.model, durationMs, reply: printable(said.text || said.reasoning, key) }
}
