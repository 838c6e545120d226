import type { Prices, Usage } from '../../contracts/model.ts'
import { CallPieces } from './call-pieces.ts'
import { costOf } from './cost.ts'
import type { Endpoint } from './endpoint.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asText, type JsonObject } from './json.ts'
import type { KeptBlock } from './kept-blocks.ts'
import { ThinkTags } from './think-tags.ts'
import type { Reply, ReplySink, ToolCall } from './types.ts'

const longestReply = 8_000_000
const mostCalls = 1000

/** A reply while it arrives, whatever its protocol. It takes fields as the server sent them. */
export class Draft {
  readonly endpoint: Endpoint
  readonly sink: ReplySink
  /** `finished` once the model has stopped, though usage may follow; `closed` when nothing more will. */
  progress: 'open' | 'finished' | 'closed' = 'open'
  truncated = false
  /** What the provider wants back, if anything. */
  opaque: (calls: ToolCall[]) => unknown = () => undefined
  readonly #calls = new CallPieces()
  readonly #tags: ThinkTags
  #usage: Usage | undefined
  #textLength = 0
  #size = 0

  constructor(endpoint: Endpoint, sink: ReplySink) {
    this.endpoint = endpoint
    this.sink = sink
    const text = (piece: string): void => {
      this.#textLength += piece.length
      sink.text(piece)
    }
    this.#tags = new ThinkTags({ text, reasoning: (piece) => sink.reasoning(piece) })
  }

  get hadThinkTags(): boolean {
    return this.#tags.found
  }

  text(piece: unknown): void {
    if (this.counted(piece)) this.#tags.write(piece as string)
  }

  reasoning(piece: unknown): void {
    if (this.counted(piece)) this.sink.reasoning(piece as string)
  }

  call(index: unknown, id: unknown, name: unknown, input: unknown): ToolCall {
    const call = this.#calls.add({
      index: typeof index === 'number' ? index : undefined,
      id: this.counted(id),
      name: this.counted(name),
      arguments: this.counted(typeof input === 'object' && input ? JSON.stringify(input) : input),
    })
    if (this.#calls.count > mostCalls) this.#tooLarge(`over ${mostCalls} tool calls`)
    return call
  }

  /** Notes where in the reply a block stands that must be sent back. */
  place(block: JsonObject): KeptBlock {
    return { block: this.countedObject(block), textBefore: this.#textLength, callsBefore: this.#calls.count }
  }

  /** Each figure is the last one reported that was not zero. */
  usage(figures: Usage): void {
    const last = this.#usage
    if (!last && !figures.inputTokens && !figures.outputTokens) return
    this.#usage = {
      inputTokens: figures.inputTokens || (last?.inputTokens ?? 0),
      outputTokens: figures.outputTokens || (last?.outputTokens ?? 0),
      cacheReadTokens: figures.cacheReadTokens || (last?.cacheReadTokens ?? 0),
      cacheWriteTokens: figures.cacheWriteTokens || (last?.cacheWriteTokens ?? 0),
      cost: figures.cost || (last?.cost ?? figures.cost),
    }
  }

  /** The field as text, counted against the limit on what one reply may hold. */
  counted(field: unknown): string {
    const text = asText(field)
    this.#size += text.length
    if (this.#size > longestReply) this.#tooLarge(`over ${longestReply} characters`)
    return text
  }

  countedObject(object: JsonObject): JsonObject {
    this.counted(JSON.stringify(object))
    return object
  }

  /** Passes on text that was held back as the possible start of a tag. */
  flush(): void {
    this.#tags.flush()
  }

  toReply(provider: string, prices: Prices | undefined): Reply {
    const reply: Reply = { calls: this.#calls.finish(this.truncated), truncated: this.truncated }
    const data = this.opaque(reply.calls)
    if (data !== undefined) reply.opaque = { provider, data }
    if (this.#usage) {
      const { cost: billed, ...tokens } = this.#usage
      const cost = billed || !prices ? billed : costOf(prices, tokens)
      reply.usage = cost === undefined ? tokens : { ...tokens, cost }
    }
    return reply
  }

  #tooLarge(reason: string): never {
    throw endpointFault('tooLarge', this.endpoint, { reason })
  }
}
