import type { JsonObject } from './json.ts'
import { inWrittenOrder, type KeptBlock } from './kept-blocks.ts'
import type { PreparedRequest } from './protocol.ts'
import type { AssistantMessage, ModelMessage, UserMessage } from './types.ts'

export { replyReader } from './anthropic-reader.ts'

export const path = '/messages'

export const defaultOutputTokens = (model: string): number => (/claude-(?!3)/.test(model) ? 32_000 : 8192)

const thinkingBudgets = { low: 2048, medium: 8192, high: 16_000 }
const leastThinkingBudget = 1024

interface WireMessage {
  role: 'user' | 'assistant'
  content: JsonObject[]
}

export function requestBody(request: PreparedRequest): JsonObject {
  const { model, system, messages, tools, quirks, maxOutputTokens } = request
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
    ...thinkingFields(request),
    system: instructions,
    messages: history,
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
      : undefined,
  }
}

/** Claude after 4.5 takes an effort. Other models take a budget of tokens, which must leave room for the answer. */
function thinkingFields({ model, reasoningEffort: effort, maxOutputTokens = 0 }: PreparedRequest): JsonObject {
  if (!effort) return {}
  const takesEffort = /claude-[a-z]+-(4[-.][6-9]\b|[5-9])/.test(model)
  if (takesEffort) return { thinking: { type: 'adaptive' }, output_config: { effort } }
  const budget = Math.min(thinkingBudgets[effort], Math.floor(maxOutputTokens / 2))
  return budget < leastThinkingBudget ? {} : { thinking: { type: 'enabled', budget_tokens: budget } }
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
