import type { Draft } from './draft.ts'
import { endpointFault } from './endpoint-fault.ts'
import { portableId } from './history.ts'
import { asObject, asObjects, asText, isObject, type JsonObject } from './json.ts'
import { openaiUsage } from './openai-usage.ts'
import type { ReplyReader } from './protocol.ts'
import { Refusal } from './refusal.ts'
import type { ToolCall } from './types.ts'

/** What goes back with a Chat Completions reply. Its mere presence also lets the provider's own call ids through. */
export interface ChatOpaque {
  /** Where the reasoning came; `content` means in think tags. */
  reasoningField?: 'reasoning_content' | 'reasoning' | 'content' | undefined
  /** OpenRouter's `reasoning_details`. */
  details?: JsonObject[] | undefined
  /** Gemini's thought signatures: of the message, and of each call. */
  extra?: JsonObject | undefined
  callExtras?: (JsonObject | null)[] | undefined
}

export const replyReader = (draft: Draft): ReplyReader => new ChatReader(draft)

class ChatReader implements ReplyReader {
  readonly #draft: Draft
  readonly #opaque: ChatOpaque = {}
  readonly #callExtras = new Map<ToolCall, JsonObject>()

  constructor(draft: Draft) {
    this.#draft = draft
    draft.opaque = (calls) => this.#opaqueFor(calls)
  }

  event(json: JsonObject): void {
    const choice = asObject(Array.isArray(json.choices) && json.choices[0])
    this.#message(asObject(choice.delta ?? choice.message))
    const usage = json.usage ?? choice.usage ?? asObject(json.x_groq).usage
    if (isObject(usage)) this.#draft.usage(openaiUsage(usage))
    if (choice.error) throw new Refusal(JSON.stringify(choice.error))
    if (choice.finish_reason) this.#finish(asText(choice.finish_reason))
  }

  whole(json: JsonObject): boolean {
    const { message } = asObject(asObjects(json.choices)[0])
    if (!isObject(message)) return false
    message.tool_calls = asObjects(message.tool_calls).map((call, index) => ({ ...call, index }))
    this.event(json)
    return true
  }

  #message(message: JsonObject): void {
    const draft = this.#draft
    const field = asText(message.reasoning_content) ? 'reasoning_content' : asText(message.reasoning) && 'reasoning'
    if (field) {
      this.#opaque.reasoningField = field
      draft.reasoning(message[field])
    }
    if (message.reasoning_details)
      for (const detail of asObjects(message.reasoning_details)) this.#detail(detail, !field)
    if (Array.isArray(message.content)) this.#parts(asObjects(message.content))
    else draft.text(message.content || message.refusal)
    if (isObject(message.extra_content)) this.#opaque.extra = message.extra_content
    if (message.tool_calls) for (const piece of asObjects(message.tool_calls)) this.#call(piece)
  }

  /** Mistral's content is a list of text and thinking. */
  #parts(parts: JsonObject[]): void {
    for (const part of parts) {
      for (const thought of asObjects(part.thinking)) this.#draft.reasoning(thought.text)
      this.#draft.text(part.text)
    }
  }

  #call({ index, id, function: called, extra_content: extra }: JsonObject): void {
    const { name, arguments: input } = asObject(called)
    const call = this.#draft.call(index, id, name, input)
    if (isObject(extra)) this.#callExtras.set(call, this.#draft.countedObject(extra))
  }

  /** The pieces of one block of reasoning are joined, since its signature is for the whole. */
  #detail(detail: JsonObject, isOnlyCopy: boolean): void {
    if (isOnlyCopy) this.#draft.reasoning(detail.text ?? detail.summary)
    this.#opaque.details ??= []
    const last = this.#opaque.details.at(-1)
    if (last && last.type === detail.type && last.index === detail.index && !last.signature && !detail.data) {
      for (const field of ['text', 'summary', 'signature']) {
        if (detail[field]) last[field] = asText(last[field]) + this.#draft.counted(detail[field])
      }
    } else this.#opaque.details.push(this.#draft.countedObject(detail))
  }

  #finish(reason: string): void {
    if (reason === 'content_filter' || reason === 'sensitive') throw endpointFault('filtered', this.#draft.endpoint)
    if (/error|insufficient_system_resource|malformed/i.test(reason)) throw new Refusal(`it finished with "${reason}"`)
    this.#draft.truncated ||= /length|max_tokens/i.test(reason)
    this.#draft.progress = 'finished'
  }

  #opaqueFor(calls: ToolCall[]): ChatOpaque | undefined {
    const opaque = this.#opaque
    if (this.#draft.hadThinkTags) opaque.reasoningField ??= 'content'
    if (this.#callExtras.size) {
      const extras = new Map([...this.#callExtras].reverse().map(([{ id }, extra]) => [id, extra]))
      opaque.callExtras = calls.map(({ id }) => extras.get(id) ?? null)
    }
    return Object.keys(opaque).length || calls.some(({ id }) => !portableId.test(id)) ? opaque : undefined
  }
}
