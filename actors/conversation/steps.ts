import { conversationFault } from '../../contracts/conversation.ts'
import { toFault } from '../../contracts/fault.ts'
import type { CompactionOutcome, ModelOutcome, Setback } from '../../machines/conversation.ts'
import { imageConnection } from '../database/image-connection.ts'
import { estimateTokens } from '../model/estimate-tokens.ts'
import { classify } from '../model/failure.ts'
import type { ModelRequest, ToolDefinition } from '../model/types.ts'
import { toolDefinitions } from '../tools/catalogue.ts'
import { compact, summaryMessage } from './compaction.ts'
import { Draft } from './draft.ts'
import type { MeteredModel } from './metered-model.ts'
import type { Parts } from './parts.ts'
import type { Entry, History } from './store/history.ts'
import type { StoredCall } from './store/journal.ts'
import { type Caller, runToolCalls } from './tool-calls.ts'

/** The share of the context window past which a history is compacted, and the share that is then kept whole. */
const crowdedShare = 0.8
const keptShare = 0.25

/** The steps that a started turn repeats. The machine decides which comes next. */
export class Steps {
  readonly #parts: Parts
  readonly #turn: Caller
  readonly #model: MeteredModel
  readonly #system: string
  readonly #tools: readonly ToolDefinition[]
  readonly #prompt: Entry | undefined
  /** Aborts when the turn is stopped, or when its reply can no longer be stored. */
  readonly #halt = new AbortController()
  #history: History
  #calls: StoredCall[] = []

  constructor(parts: Parts, turn: Caller, model: MeteredModel, system: string) {
    this.#parts = parts
    this.#turn = turn
    this.#model = model
    this.#system = system
    this.#tools = toolDefinitions({ images: imageConnection(parts.store.database) !== undefined })
    this.#history = parts.store.readHistory()
    this.#prompt = this.#history.entries.at(-1)
    const { signal } = turn.scope
    signal.throwIfAborted()
    signal.addEventListener('abort', () => this.#halt.abort(signal.reason))
  }

  prepareRequest(): { crowded: boolean } {
    this.#history.catchUp()
    return { crowded: estimateTokens(this.#request()) > this.#model.contextWindow * crowdedShare }
  }

  async callModel(): Promise<ModelOutcome> {
    const { turnId, tell } = this.#turn
    const { store, audience } = this.#parts
    const fail = (error: unknown): void => this.#halt.abort(error)
    const draft = new Draft(store, turnId, { tell, fail, backlog: () => audience.backlog(turnId) })
    try {
      const reply = await this.#model.call('reply', this.#request(), draft, this.#halt.signal)
      this.#calls = draft.end(reply)
      if (this.#calls.length > 0) return { kind: 'calledTools' }
      if (reply.truncated) throw conversationFault('truncated')
      return { kind: 'answered' }
    } catch (error) {
      draft.end()
      // Asking again after part of a reply would show it twice.
      if (!draft.isEmpty) throw error
      return classify(error).kind === 'overflow' ? { kind: 'overflowed' } : setbackOf(error)
    }
  }

  async runTools(): Promise<{ crowded: boolean }> {
    await runToolCalls(this.#calls, this.#parts, this.#turn)
    return this.prepareRequest()
  }

  async compact(overflowed: boolean): Promise<CompactionOutcome> {
    const { store } = this.#parts
    const tooMuch = overflowed ? estimateTokens(this.#request()) : Infinity
    const windowTokens = Math.min(this.#model.contextWindow, tooMuch)
    const plan = { windowTokens, keepTokens: windowTokens * keptShare, signal: this.#halt.signal }
    this.#turn.tell({ type: 'compacting' })
    try {
      if (!(await compact(this.#history, store.journal, this.#model, plan))) return { kind: 'stuck' }
    } catch (error) {
      return setbackOf(error)
    }
    this.#history = store.readHistory()
    return { kind: 'compacted' }
  }

  /** The turn's own prompt is always sent word for word, even once the summary covers it. */
  #request(): ModelRequest {
    const { summary, entries } = this.#history
    const prompt = this.#prompt && (entries[0]?.id ?? Infinity) > this.#prompt.id ? [this.#prompt] : []
    const messages = [...prompt, ...entries].map(({ message }) => message)
    return {
      system: this.#system,
      messages: summary === null ? messages : [summaryMessage(summary), ...messages],
      tools: this.#tools,
      cacheKey: this.#parts.context.id,
    }
  }
}

/** Rethrows an error that waiting will not cure. */
function setbackOf(error: unknown): Setback {
  const verdict = classify(error)
  if (verdict.kind !== 'retry') throw error
  return { kind: 'setback', fault: toFault(error).toJSON(), waitMs: verdict.waitMs }
}
