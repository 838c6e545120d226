import type { ConnectionAccess } from '../../contracts/connection.ts'
import type { Usage } from '../../contracts/model.ts'
import { costOf } from './cost.ts'
import { type Endpoint, endpointOf } from './endpoint.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asObject, asObjects, asText, type JsonObject, wellFormedJson } from './json.ts'
import { openaiUsage } from './openai-usage.ts'
import { defaultStallMs, receive } from './receive.ts'
import { Refusal, refusalFault } from './refusal.ts'
import { wholeAnswer } from './whole-answer.ts'

export interface ImageRequest {
  prompt: string
  size?: string | undefined
}

export interface ImageReply {
  /** The image itself, or where the provider has put it. */
  source: Buffer | URL
  usage: Usage
}

/** One call for one image. It rejects with `signal.reason` or a `modelFault`. */
export async function requestImage(
  access: ConnectionAccess,
  { prompt, size }: ImageRequest,
  signal: AbortSignal,
): Promise<ImageReply> {
  const { model } = access
  const endpoint = endpointOf(access, '/images/generations')
  // A link is one more thing that can fail once the image is paid for. GPT Image sends none, and refuses the field.
  const format = /gpt-image/.test(model) ? undefined : 'b64_json'
  const answer = asObject(await post(endpoint, { model, prompt, size, response_format: format }, signal))
  const [image] = asObjects(answer.data)
  const link = asText(image?.url)
  const inline = (asText(image?.b64_json) || (link.startsWith('data:') ? link : '')).replace(/^data:[^,]*,/, '')
  const source = inline ? Buffer.from(inline, 'base64') : link && URL.parse(link, endpoint.url)
  if (!source) throw endpointFault('malformed', endpoint, { reason: 'no image' })
  return { source, usage: imageUsage(access, asObject(answer.usage)) }
}

/** What one image used, going by the provider's figures, of which there may be none. */
export function imageUsage({ imagePrice, prices }: ConnectionAccess, figures: JsonObject): Usage {
  const usage = openaiUsage(figures)
  const byTokens = prices && usage.outputTokens > 0 ? costOf(prices, usage) : undefined
  return { ...usage, cost: usage.cost ?? imagePrice ?? byTokens }
}

async function post(endpoint: Endpoint, body: JsonObject, signal: AbortSignal): Promise<unknown> {
  try {
    return await wholeAnswer('', receive(endpoint, wellFormedJson(body), signal, defaultStallMs), endpoint)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const refusesFormat = body.response_format && error.status === 400 && error.body.includes('response_format')
    if (refusesFormat) return post(endpoint, { ...body, response_format: undefined }, signal)
    throw refusalFault(error, endpoint)
  }
}
