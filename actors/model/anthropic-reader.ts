import type { Draft } from './draft.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asCount, asObject, asObjects, asText, type JsonObject } from './json.ts'
import type { KeptBlock } from './kept-blocks.ts'
import type { ReplyReader } from './protocol.ts'

export const replyReader = (draft: Draft): ReplyReader => new AnthropicReader(draft)

class AnthropicReader implements ReplyReader {
  readonly #draft: Draft
  readonly #kept: KeptBlock[] = []
  readonly #figures: JsonObject = {}

  constructor(draft: Draft) {
    this.#draft = draft
    draft.opaque = () => (this.#kept.length ? this.#kept : undefined)
  }

  event(json: JsonObject, name: string | undefined): void {
    switch (json.type ?? name) {
      case 'message_start':
        this.#usage(asObject(json.message).usage)
        break
      case 'content_block_start':
        this.#block(asObject(json.content_block), json.index)
        break
      case 'content_block_delta':
        this.#delta(asObject(json.delta), json.index)
        break
      case 'message_delta':
        this.#usage(json.usage)
        this.#stop(asObject(json.delta).stop_reason)
        break
      case 'message_stop':
        this.#draft.progress = 'closed'
    }
  }

  whole(json: JsonObject): boolean {
    for (const [index, block] of asObjects(json.content).entries()) this.#block(block, index)
    this.#usage(json.usage)
    this.#stop(json.stop_reason)
    return Array.isArray(json.content)
  }

  #block(block: JsonObject, index: unknown): void {
    const draft = this.#draft
    if (block.type === 'text') draft.text(block.text)
    if (block.type === 'thinking') draft.reasoning(block.thinking)
    if (block.type === 'thinking' || block.type === 'redacted_thinking') this.#kept.push(draft.place(block))
    if (block.type !== 'tool_use') return
    // A streamed call opens with an empty input, which stands for the one to come.
    draft.call(index, block.id, block.name, Object.keys(asObject(block.input)).length ? block.input : '')
  }

  #delta(delta: JsonObject, index: unknown): void {
    const draft = this.#draft
    if (delta.type === 'text_delta') draft.text(delta.text)
    else if (delta.type === 'input_json_delta') draft.call(index, '', '', delta.partial_json)
    else if (delta.type === 'signature_delta') this.#extendThinking('signature', draft.counted(delta.signature))
    else if (delta.type === 'thinking_delta') {
      draft.reasoning(delta.thinking)
      this.#extendThinking('thinking', asText(delta.thinking))
    }
  }

  #extendThinking(field: 'thinking' | 'signature', piece: string): void {
    const block = this.#kept.at(-1)?.block
    if (block) block[field] = asText(block[field]) + piece
  }

  /** The figures come in two events, and `input_tokens` leaves out the cached ones. */
  #usage(reported: unknown): void {
    const figures = this.#figures
    for (const [name, figure] of Object.entries(asObject(reported))) if (asCount(figure)) figures[name] = figure
    const cacheReadTokens = asCount(figures.cache_read_input_tokens)
    const cacheWriteTokens = asCount(figures.cache_creation_input_tokens)
    this.#draft.usage({
      inputTokens: asCount(figures.input_tokens) + cacheReadTokens + cacheWriteTokens,
      outputTokens: asCount(figures.output_tokens),
      cacheReadTokens,
      cacheWriteTokens,
      cost: asCount(figures.cost) || undefined,
    })
  }

  #stop(reason: unknown): void {
    if (!reason) return
    if (reason === 'refusal') throw endpointFault('filtered', this.#draft.endpoint)
    this.#draft.truncated = reason === 'max_tokens' || reason === 'model_context_window_exceeded'
    this.#draft.progress = 'finished'
  }
}
