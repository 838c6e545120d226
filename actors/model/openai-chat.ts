import { dataUrl } from './history.ts'
import type { JsonObject } from './json.ts'
import type { ChatOpaque } from './openai-chat-reader.ts'
import type { PreparedRequest } from './protocol.ts'
import type { AssistantMessage, ModelMessage, UserMessage } from './types.ts'

export { replyReader } from './openai-chat-reader.ts'

export const path = '/chat/completions'

type Quirks = PreparedRequest['quirks']

/** What Gemini takes in place of a signature, for a call that another model made. */
const unsigned = { google: { thought_signature: 'skip_thought_signature_validator' } }

export function requestBody(request: PreparedRequest): JsonObject {
  const { model, system, tools, quirks, maxOutputTokens, cacheKey } = request
  const messages = request.messages.flatMap((message, index) =>
    message.role === 'user' ? [userMessage(message)] : withResults(message, request.messages[index + 1], quirks),
  )
  if (system) messages.unshift({ role: 'system', content: system })
  const mayCache = !quirks.has('noCaching')
  if (mayCache && quirks.has('cacheMarks') && tools?.length) {
    for (const message of new Set([messages[0], messages.at(-1)])) markForCache(message)
  }
  const limitField =
    quirks.has('completionTokens') && !quirks.has('plainMaxTokens') ? 'max_completion_tokens' : 'max_tokens'
  return {
    model,
    stream: true,
    stream_options: quirks.has('noStreamOptions') ? undefined : { include_usage: true },
    [limitField]: maxOutputTokens,
    reasoning_effort: request.reasoningEffort,
    prompt_cache_key: mayCache && quirks.has('cacheKey') ? cacheKey : undefined,
    messages,
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({
          type: 'function',
          function: { name, description, parameters },
        }))
      : undefined,
  }
}

function userMessage({ text, images }: Omit<UserMessage, 'role'>): JsonObject {
  if (!images?.length) return { role: 'user', content: text }
  const pictures = images.map((image) => ({ type: 'image_url', image_url: { url: dataUrl(image) } }))
  return { role: 'user', content: text ? [{ type: 'text', text }, ...pictures] : pictures }
}

/** A tool message holds only text, so the images of results follow in a user message. */
function withResults(message: AssistantMessage, next: ModelMessage | undefined, quirks: Quirks): JsonObject[] {
  const { calls } = message
  const messages = [assistantMessage(message, quirks)]
  for (const { id, result } of calls)
    messages.push({ role: 'tool', tool_call_id: id, content: result.text || '(empty)' })
  const images = calls.flatMap(({ result }) => result.images ?? [])
  const userFollows = images.length > 0 || next?.role === 'user'
  if (calls.length && userFollows && quirks.has('mistral')) messages.push({ role: 'assistant', content: 'Noted.' })
  if (images.length) messages.push(userMessage({ text: 'The images from the tool results above:', images }))
  return messages
}

function assistantMessage({ text, reasoning, calls, opaque }: AssistantMessage, quirks: Quirks): JsonObject {
  const { reasoningField, details, extra, callExtras } = (opaque?.data ?? {}) as ChatOpaque
  const content = reasoningField === 'content' && calls.length ? `<think>${reasoning}</think>\n\n${text}` : text
  const message: JsonObject = {
    role: 'assistant',
    content: content || null,
    reasoning_details: details,
    extra_content: extra,
  }
  if (reasoningField && reasoningField !== 'content' && !details) message[reasoningField] = reasoning
  if (!calls.length) return message

  if (quirks.has('reasoningWithCalls')) message.reasoning_content ||= ' '
  const needsSignature = quirks.has('signedCalls') && !callExtras?.some(Boolean)
  message.tool_calls = calls.map((call, index) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: call.arguments },
    extra_content: callExtras?.[index] ?? (needsSignature ? unsigned : undefined),
  }))
  return message
}

function markForCache(message: JsonObject | undefined): void {
  if (typeof message?.content !== 'string') return
  message.content = [{ type: 'text', text: message.content, cache_control: { type: 'ephemeral' } }]
}
