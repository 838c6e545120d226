import type { JsonObject } from './json.ts'
import { inWrittenOrder, type KeptBlock } from './kept-blocks.ts'
import type { PreparedRequest } from './protocol.ts'
import type { AssistantMessage, ModelMessage, UserMessage } from './types.ts'

export { replyReader } from './anthropic-reader.ts'

export const path = '/messages'

export const defaultOutputTokens = (model: string): number => (/claude-(?!3)/.test(model) ? 32_000 : 8192)

interface WireMessage {
  role: 'user' | 'assistant'
  content: JsonObject[]
}

export function requestBody({ model, system, messages, tools, quirks, maxOutputTokens }: PreparedRequest): JsonObject {
  const instructions = system.trim() ? [{ type: 'text', text: system }] : undefined
  const history = wireMessages(messages)
  // Writing to the cache costs extra, and no later request begins as an internal one does.
  if (tools?.length && !quirks.has('noCaching')) {
    // The mark before last is where the previous request wrote, however many blocks have come since.
    const latest = history.filter(({ role }) => role === 'user').slice(-2)
    for (const blocks of [instructions, ...latest.map(({ content }) => content)]) {
      Object.assign(blocks?.at(-1) ?? {}, { cache_control: { type: 'ephemeral' } })
    }
  }
  return {
    model,
    stream: true,
    max_tokens: maxOutputTokens,
    system: instructions,
    messages: history,
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
      : undefined,
  }
}

function wireMessages(messages: ModelMessage[]): WireMessage[] {
  const history: WireMessage[] = []
  const add = (role: WireMessage['role'], content: JsonObject[]): void => {
    const last = history.at(-1)
    if (last?.role === role) last.content.push(...content)
    else if (content.length) history.push({ role, content })
  }
  for (const message of messages) {
    add(message.role, message.role === 'user' ? blocksOf(message) : assistantBlocks(message))
    if (message.role === 'assistant') add('user', message.calls.map(resultBlock))
  }
  return history
}

/** A text block may not be blank. */
function blocksOf({ text, images = [] }: Omit<UserMessage, 'role'>): JsonObject[] {
  const pictures = images.map(({ mediaType, data }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data },
  }))
  return text.trim() ? [{ type: 'text', text }, ...pictures] : pictures
}

function assistantBlocks(message: AssistantMessage): JsonObject[] {
  return inWrittenOrder(message, (message.opaque?.data ?? []) as KeptBlock[], {
    text: (text) => ({ type: 'text', text }),
    call: (call) => ({ type: 'tool_use', id: call.id, name: call.name, input: JSON.parse(call.arguments) }),
  })
}

function resultBlock({ id, result }: AssistantMessage['calls'][number]): JsonObject {
  const blocks = blocksOf(result)
  return { type: 'tool_result', tool_use_id: id, content: blocks.length ? blocks : '(empty)', is_error: result.failed }
}
