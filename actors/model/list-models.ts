import type { ListedModel, ProviderAccess } from '../../contracts/connection.ts'
import type { Prices } from '../../contracts/model.ts'
import { type Endpoint, endpointOf } from './endpoint.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asCount, asObject, asObjects, asText, type JsonObject } from './json.ts'
import { receive } from './receive.ts'
import { Refusal, refusalFault } from './refusal.ts'
import { wholeAnswer } from './whole-answer.ts'

const stallMs = 30_000
const mostPages = 100

/** The models that a provider offers, by id, with the context window and prices where it lists them. */
export async function listModels({ protocol, url, key }: ProviderAccess, signal: AbortSignal): Promise<ListedModel[]> {
  const endpoint = endpointOf({ protocol, url, key }, '/models')
  const models = new Map<string, ListedModel>()
  for (let pages = 0; pages < mostPages; pages++) {
    const json = await getPage(endpoint, signal)
    const page = asObject(json)
    // Ollama with no model sends null.
    const entries = [json, page.data, page.models].find((list) => list === null || Array.isArray(list))
    if (entries === undefined) throw endpointFault('malformed', endpoint, { reason: 'no list of models' })
    const before = models.size
    for (const model of asObjects(entries).map(listedModel)) if (model.id) models.set(model.id, model)
    if (!page.has_more || models.size === before) break
    endpoint.url.searchParams.set('after_id', asText(page.last_id))
  }
  return [...models.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
}

async function getPage(endpoint: Endpoint, signal: AbortSignal): Promise<unknown> {
  try {
    return await wholeAnswer('', receive(endpoint, undefined, signal, stallMs), endpoint)
  } catch (error) {
    throw error instanceof Refusal ? refusalFault(error, endpoint) : error
  }
}

function listedModel(entry: JsonObject): ListedModel {
  const model: ListedModel = { id: asText(entry.id ?? entry.name).replace(/\p{Cc}/gu, '') }
  const { context_length, context_window, max_context_length, max_model_len, max_input_tokens, meta } = entry
  // Not llama.cpp's `n_ctx_train`: a server is usually started with a far smaller window.
  const windows = [
    context_length,
    context_window,
    max_context_length,
    max_model_len,
    max_input_tokens,
    asObject(meta).n_ctx,
  ]
  const contextWindow = windows.map(asCount).find(Boolean)
  const prices = pricesOf(asObject(entry.pricing))
  if (contextWindow) model.contextWindow = contextWindow
  if (prices) model.prices = prices
  return model
}

/** OpenRouter's prices are strings, in dollars for one token, and -1 where they vary. */
function pricesOf(pricing: JsonObject): Prices | undefined {
  const [input, output, cacheRead, cacheWrite] = ['prompt', 'completion', 'input_cache_read', 'input_cache_write']
    .map((name) => Number.parseFloat(asText(pricing[name])))
    .map((price) => (price >= 0 && Number.isFinite(price) ? Number((price * 1e6).toPrecision(12)) : undefined))
  return input === undefined || output === undefined ? undefined : { input, output, cacheRead, cacheWrite }
}
