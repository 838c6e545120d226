import { conversationFault } from '../../contracts/conversation.ts'
import type { ModelAccess, Usage } from '../../contracts/model.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import type { Amounts } from '../../contracts/supervision.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { costOf } from '../model/cost.ts'
import { estimateTokens } from '../model/estimate-tokens.ts'
import { wasRefused } from '../model/failure.ts'
import { streamReply } from '../model/stream-reply.ts'
import type { ModelRequest, Reply, ReplySink } from '../model/types.ts'
import { assumedContextWindow } from './store/gauge.ts'
import type { Purpose } from './store/journal.ts'

/** Under a budget, a reply is given at least the first of these, or is not started, and at most the second. */
const shortestReply = 64
const longestReply = 8192

/** How often a provider may ask for an internal request in another form. */
const mostAdjustments = 4

interface Plan {
  /** The most that the call could use. */
  worstCase: Amounts
  maxOutputTokens: number | undefined
  /** The budget that set `maxOutputTokens`, if one did. */
  cappedBy?: 'tokens' | 'money'
}

const uncached = { cacheReadTokens: 0, cacheWriteTokens: 0 }

/** A model whose every call is reserved from a scope's budget first, and settled and recorded after. */
export class MeteredModel {
  readonly access: ModelAccess
  readonly #scope: Scope
  readonly #record: (purpose: Purpose, usage: Usage) => void

  constructor(access: ModelAccess, scope: Scope, record: (purpose: Purpose, usage: Usage) => void) {
    this.access = access
    this.#scope = scope
    this.#record = record
  }

  get contextWindow(): number {
    return this.access.contextWindow ?? assumedContextWindow
  }

  async call(purpose: Purpose, request: ModelRequest, sink: ReplySink, signal: AbortSignal): Promise<Reply> {
    const modelCalls = purpose === 'title' ? 0 : 1
    const { worstCase, maxOutputTokens, cappedBy } = this.#plan(request, await this.#scope.remaining())
    const reservation = await this.#scope.reserve({ modelCalls, ...worstCase })
    const heard = new Overheard(sink)
    const settle = (usage: Usage = this.#guess(request, heard.all)): void => {
      reservation.settle({ modelCalls, tokens: usage.inputTokens + usage.outputTokens, money: usage.cost ?? 0 })
      this.#record(purpose, usage)
    }
    let reply: Reply
    try {
      reply = await streamReply(this.access, { ...request, maxOutputTokens }, heard, signal)
    } catch (error) {
      if (wasRefused(error)) reservation.settle({})
      else settle()
      throw error
    }
    settle(reply.usage ?? this.#guess(request, heard.all + reply.calls.map((call) => call.arguments).join('')))
    // The budget refuses this, with the fault that names its limit.
    if (reply.truncated && cappedBy) await this.#scope.reserve({ [cappedBy]: Infinity })
    return reply
  }

  /** An internal call. It is built without tools, whatever the request holds. */
  async write(purpose: Purpose, request: ModelRequest, signal: AbortSignal = this.#scope.signal): Promise<string> {
    let text = ''
    const sink: ReplySink = {
      text(piece) {
        text += piece
      },
      reasoning() {},
      backlog: () => undefined,
    }
    for (let attempt = 1; ; attempt++) {
      try {
        const { truncated } = await this.call(purpose, { ...request, tools: undefined }, sink, signal)
        // The start of a title is still a title, but the start of a summary would stand for all of the history.
        if (truncated && purpose === 'summary') throw conversationFault('summaryCut')
        return text.trim()
      } catch (error) {
        if (!modelFault.is(error, 'adjusted') || attempt === mostAdjustments) throw error
      }
    }
  }

  /** Caps the reply at what the budget can still pay for. */
  #plan(request: ModelRequest, { tokens, money }: Amounts): Plan {
    if (tokens === undefined && money === undefined) return { worstCase: {}, maxOutputTokens: request.maxOutputTokens }
    const { prices, model, maxOutputTokens: ownLimit = longestReply } = this.access
    if (money !== undefined && !prices) throw conversationFault('unpriced', { model })

    const input = estimateTokens(request)
    const inputCost = (input * Math.max(prices?.input ?? 0, prices?.cacheWrite ?? 0)) / 1e6
    const outputPrice = (prices?.output ?? 0) / 1e6
    const byTokens = (tokens ?? Infinity) - input
    const byMoney = money === undefined || outputPrice === 0 ? Infinity : (money - inputCost) / outputPrice
    const affordable = Math.max(Math.floor(Math.min(byTokens, byMoney)), shortestReply)
    const wanted = Math.min(request.maxOutputTokens ?? ownLimit, ownLimit)
    const output = Math.min(affordable, wanted)
    return {
      worstCase: { tokens: input + output, money: inputCost + output * outputPrice },
      maxOutputTokens: output,
      ...(affordable < wanted && { cappedBy: byTokens < byMoney ? 'tokens' : 'money' }),
    }
  }

  /** For a call that was cut off, or a provider that reports nothing: such a call was still paid for. */
  #guess(request: ModelRequest, reply: string): Usage {
    const outputTokens = estimateTokens({ system: reply, messages: [] })
    const usage = { inputTokens: estimateTokens(request), outputTokens, ...uncached }
    return { ...usage, cost: this.access.prices && costOf(this.access.prices, usage) }
  }
}

/** Passes a reply on, and keeps all of it. */
class Overheard implements ReplySink {
  all = ''
  readonly #sink: ReplySink

  constructor(sink: ReplySink) {
    this.#sink = sink
  }

  text(piece: string): void {
    this.all += piece
    this.#sink.text(piece)
  }

  reasoning(piece: string): void {
    this.all += piece
    this.#sink.reasoning(piece)
  }

  backlog(): Promise<void> | undefined {
    return this.#sink.backlog()
  }
}
