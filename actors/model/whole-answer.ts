import type { Endpoint } from './endpoint.ts'
import { endpointFault, noApiFault } from './endpoint-fault.ts'
import { asObject, parseJson } from './json.ts'
import { Refusal } from './refusal.ts'

/** The most characters in one event of a stream, or in an answer that is not streamed. */
export const longestEvent = 16_000_000

/** The JSON of an answer that is not a stream. `start` is what has been read of it already. */
export async function wholeAnswer(start: string, rest: AsyncIterable<string>, endpoint: Endpoint): Promise<unknown> {
  let text = start
  for await (const piece of rest) {
    text += piece
    if (text.length > longestEvent)
      throw endpointFault('tooLarge', endpoint, { reason: `over ${longestEvent} characters` })
  }
  text = text.trim()
  if (text.startsWith('<')) throw noApiFault(endpoint, 'it answers with a web page')
  const json = parseJson(text)
  if (json === undefined) throw endpointFault('malformed', endpoint, { reason: text || 'an empty answer' })
  if (asObject(Array.isArray(json) ? json[0] : json).error) throw new Refusal(text)
  return json
}
