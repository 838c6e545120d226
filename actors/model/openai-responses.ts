import { dataUrl } from './history.ts'
import type { JsonObject } from './json.ts'
import { inWrittenOrder } from './kept-blocks.ts'
import type { ResponsesOpaque } from './openai-responses-reader.ts'
import type { PreparedRequest } from './protocol.ts'
import type { AssistantMessage, UserMessage } from './types.ts'

export { replyReader } from './openai-responses-reader.ts'

export const path = '/responses'

/** OpenAI refuses a lower limit. */
const fewestOutputTokens = 16

export function requestBody(request: PreparedRequest): JsonObject {
  const { model, system, messages, tools, quirks, maxOutputTokens, cacheKey, reasoningEffort: effort } = request
  const summary = quirks.has('reasoningSummary') && !quirks.has('noReasoningSummary') ? 'auto' : undefined
  return {
    model,
    stream: true,
    store: false,
    include: quirks.has('noEncryptedReasoning') ? undefined : ['reasoning.encrypted_content'],
    reasoning: summary || effort ? { summary, effort } : undefined,
    max_output_tokens: maxOutputTokens && Math.max(maxOutputTokens, fewestOutputTokens),
    prompt_cache_key: quirks.has('noCaching') ? undefined : cacheKey,
    instructions: system || undefined,
    input: messages.flatMap((message) =>
      message.role === 'user' ? [{ role: 'user', content: inputParts(message) }] : assistantItems(message),
    ),
    // Strict is the default here, and would make every optional parameter a required one.
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({
          type: 'function',
          name,
          description,
          parameters,
          strict: false,
        }))
      : undefined,
  }
}

function inputParts({ text, images = [] }: Omit<UserMessage, 'role'>): JsonObject[] {
  const pictures = images.map((image) => ({ type: 'input_image', image_url: dataUrl(image), detail: 'auto' }))
  return text ? [{ type: 'input_text', text }, ...pictures] : pictures
}

/** No item carries the provider's id for it: nothing is stored there, so an id would refer to nothing. */
function assistantItems(message: AssistantMessage): JsonObject[] {
  const { kept = [], phase } = (message.opaque?.data ?? {}) as Partial<ResponsesOpaque>
  const written = inWrittenOrder(message, kept, {
    text: (content) => ({ role: 'assistant', content, phase }),
    call: (call) => ({ type: 'function_call', call_id: call.id, name: call.name, arguments: call.arguments }),
  })
  const results = message.calls.map(({ id, result }) => ({
    type: 'function_call_output',
    call_id: id,
    output: result.images?.length ? inputParts(result) : result.text,
  }))
  return [...written, ...results]
}
