import type { OutputOf } from '../../contracts/actor.ts'
import type { ConnectionAccess, connections } from '../../contracts/connection.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import { endpointOf } from '../model/endpoint.ts'
import { endpointFault, printable } from '../model/endpoint-fault.ts'
import { listModels } from '../model/list-models.ts'
import { loadProtocol, streamReply } from '../model/stream-reply.ts'
import type { ModelRequest } from '../model/types.ts'

const request: ModelRequest = {
  system: '',
  messages: [{ role: 'user', text: 'Reply with the single word OK.' }],
  maxOutputTokens: 64,
}

/** Long enough for a local server to load its model. */
const stallMs = 120_000

type Outcome = OutputOf<typeof connections.messages.test>

export function tryConnection({ protocol, ...rest }: ConnectionAccess, signal: AbortSignal): Promise<Outcome> {
  return protocol === 'openai-images'
    ? tryImages({ protocol, ...rest }, signal)
    : tryChat({ protocol, ...rest }, signal)
}

/** An image costs money, so this only looks for the model in the provider's list, which proves the address and key. */
async function tryImages(access: ConnectionAccess, signal: AbortSignal): Promise<Outcome> {
  const endpoint = endpointOf(access, '/models')
  const began = performance.now()
  const listed = await listModels(access, signal)
  if (!listed.some(({ id }) => id === access.model))
    throw endpointFault('missingModel', endpoint, { reason: 'it is not listed' })
  return { url: endpoint.url.href, model: access.model, durationMs: Math.round(performance.now() - began), reply: '' }
}

/** A real, tiny call. It is repeated only when the provider asks for another wording, which it can do once for each. */
async function tryChat(access: ModelAccess, signal: AbortSignal): Promise<Outcome> {
  const { url, key } = endpointOf(access, (await loadProtocol[access.protocol]()).path)
  const said = { text: '', reasoning: '' }
  const collect = (kind: keyof typeof said) => (piece: string) => {
    said[kind] += piece
  }
  const sink = { text: collect('text'), reasoning: collect('reasoning'), backlog: () => undefined }
  const began = performance.now()
  try {
    await streamReply(access, { ...request, reasoningEffort: access.reasoningEffort }, sink, signal, stallMs)
  } catch (error) {
    if (modelFault.is(error, 'adjusted')) return tryChat(access, signal)
    throw error
  }
  const durationMs = Math.round(performance.now() - began)
  return { url: url.href, model: access.model, durationMs, reply: printable(said.text || said.reasoning, key) }
}
