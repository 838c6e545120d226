import type { ModelAccess, Protocol } from '../../contracts/model.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import { Dialect } from './dialect.ts'
import { Draft } from './draft.ts'
import { endpointOf } from './endpoint.ts'
import { endpointFault } from './endpoint-fault.ts'
import { prepareHistory } from './history.ts'
import { wellFormedJson } from './json.ts'
import type { WireProtocol } from './protocol.ts'
import { readReply } from './read-reply.ts'
import { defaultStallMs, receive } from './receive.ts'
import { Refusal, refusalFault } from './refusal.ts'
import type { ModelRequest, Reply, ReplySink } from './types.ts'

export const loadProtocol: Record<Protocol, () => Promise<WireProtocol>> = {
  'openai-chat': () => import('./openai-chat.ts'),
  'openai-responses': () => import('./openai-responses.ts'),
  anthropic: () => import('./anthropic.ts'),
}

/**
 * One call to a model. It rejects with `signal.reason` or with a `modelFault`, and does not retry:
 * `classify` says whether the caller should.
 */
export async function streamReply(
  access: ModelAccess,
  request: ModelRequest,
  sink: ReplySink,
  signal: AbortSignal,
  stallMs: number = defaultStallMs,
): Promise<Reply> {
  const { model, prices } = access
  const protocol = await loadProtocol[access.protocol]()
  const endpoint = endpointOf(access, protocol.path)
  const provider = `${endpoint.url.origin}${endpoint.url.pathname} ${model}`
  const dialect = new Dialect(provider, request.cacheKey)
  const { quirks, outputLimit } = dialect
  const wanted = least(request.maxOutputTokens, access.maxOutputTokens ?? protocol.defaultOutputTokens?.(model))
  const maxOutputTokens = wanted && least(wanted, outputLimit)
  const messages = prepareHistory(request, provider, quirks)
  const reasoningEffort = request.reasoningEffort ?? (request.tools && access.reasoningEffort)
  const prepared = { ...request, model, messages, maxOutputTokens, reasoningEffort, quirks }
  const body = wellFormedJson(protocol.requestBody(prepared))

  const draft = new Draft(endpoint, sink)
  try {
    await readReply(receive(endpoint, body, signal, stallMs), protocol.replyReader(draft), draft, signal)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const fault = refusalFault(error, endpoint)
    const mayBeOurWording = error.status && modelFault.is(fault, 'refused', 'unavailable', 'missingModel')
    if (!mayBeOurWording || !dialect.learnFrom(error, maxOutputTokens)) throw fault
    throw endpointFault('adjusted', endpoint, { ...fault.details, waitMs: 0 })
  } finally {
    if (!signal.aborted) draft.flush()
  }
  return draft.toReply(provider, prices)
}

/** The lower of two limits, as a whole number of at least one. */
function least(first = Infinity, second = Infinity): number | undefined {
  const limit = Math.min(first, second)
  return Number.isFinite(limit) ? Math.max(Math.floor(limit), 1) : undefined
}
