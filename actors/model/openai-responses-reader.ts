import type { Draft } from './draft.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asObject, asObjects, asText, type JsonObject } from './json.ts'
import type { KeptBlock } from './kept-blocks.ts'
import { openaiUsage } from './openai-usage.ts'
import type { ReplyReader } from './protocol.ts'
import { Refusal } from './refusal.ts'
import type { ToolCall } from './types.ts'

export interface ResponsesOpaque {
  kept: KeptBlock[]
  /** Whether the text was commentary or the final answer. */
  phase?: string
}

export const replyReader = (draft: Draft): ReplyReader => new ResponsesReader(draft)

/** An item may come in pieces, whole when it is done, whole in the final response, or in all three ways. */
class ResponsesReader implements ReplyReader {
  readonly #draft: Draft
  readonly #opaque: ResponsesOpaque = { kept: [] }
  readonly #calls = new Map<unknown, ToolCall>()
  #lastCall: ToolCall | undefined
  /** The kinds of item of which pieces have come since the last one was done. */
  readonly #streamed = new Set<'message' | 'reasoning'>()
  readonly #done = new Set<unknown>()
  #callCount = 0

  constructor(draft: Draft) {
    this.#draft = draft
    draft.opaque = () => (this.#opaque.kept.length || this.#opaque.phase ? this.#opaque : undefined)
  }

  event(json: JsonObject, name: string | undefined): void {
    const item = asObject(json.item)
    switch (json.type ?? name) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        this.#streamed.add('message')
        this.#draft.text(json.delta)
        break
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        this.#streamed.add('reasoning')
        this.#draft.reasoning(json.delta)
        break
      case 'response.reasoning_summary_part.added':
        if (json.summary_index) this.#draft.reasoning('\n\n')
        break
      case 'response.output_item.added':
        if (item.type === 'function_call') this.#beginCall(item, json.output_index)
        break
      case 'response.function_call_arguments.delta': {
        const call = this.#calls.get(json.item_id) ?? this.#calls.get(json.output_index) ?? this.#lastCall
        if (call) call.arguments += this.#draft.counted(json.delta)
        break
      }
      case 'response.output_item.done':
        this.#endItem(item, json.output_index)
        break
      case 'response.completed':
      case 'response.incomplete':
        this.#end(asObject(json.response))
        break
      case 'response.failed':
        throw new Refusal(JSON.stringify(asObject(json.response).error ?? {}))
    }
  }

  whole(json: JsonObject): boolean {
    this.#end(json)
    return Array.isArray(json.output)
  }

  #beginCall(item: JsonObject, index: unknown): ToolCall {
    const call = this.#draft.call(this.#callCount++, item.call_id, item.name, '')
    for (const name of [item.call_id, item.id, index]) if (name || name === 0) this.#calls.set(name, call)
    this.#lastCall = call
    return call
  }

  #endItem(item: JsonObject, index: unknown): void {
    const draft = this.#draft
    this.#done.add(item.type)
    if (item.type === 'function_call') {
      const call =
        this.#calls.get(item.id || item.call_id || index) ?? this.#sameAt(index, item) ?? this.#beginCall(item, index)
      call.name ||= asText(item.name)
      call.arguments = draft.counted(item.arguments) || call.arguments
    } else if (item.type === 'message') {
      if (!this.#streamed.delete('message'))
        for (const part of asObjects(item.content)) draft.text(part.text ?? part.refusal)
      if (item.phase) this.#opaque.phase = asText(item.phase)
    } else if (item.type === 'reasoning') {
      const parts = [...asObjects(item.summary), ...asObjects(item.content)]
      if (!this.#streamed.delete('reasoning')) draft.reasoning(parts.map(({ text }) => asText(text)).join('\n\n'))
      const { type, id, summary = [], content, encrypted_content } = item
      // Servers of open models send their reasoning in the clear, and want its id.
      if (encrypted_content) this.#opaque.kept.push(draft.place({ type, summary, encrypted_content }))
      else if (asObjects(content).length) this.#opaque.kept.push(draft.place({ type, id, summary, content }))
    }
  }

  /** Some gateways give an item a new id in each event. */
  #sameAt(index: unknown, item: JsonObject): ToolCall | undefined {
    const call = this.#calls.get(index)
    return call?.id === item.call_id ? call : undefined
  }

  #end(response: JsonObject): void {
    const draft = this.#draft
    const seen = new Set([...this.#done, ...this.#streamed])
    for (const [index, item] of asObjects(response.output).entries())
      if (!seen.has(item.type)) this.#endItem(item, index)
    draft.usage(openaiUsage(asObject(response.usage)))
    if (asObject(response.incomplete_details).reason === 'content_filter')
      throw endpointFault('filtered', draft.endpoint)
    draft.truncated = response.status === 'incomplete'
    draft.progress = 'closed'
  }
}
