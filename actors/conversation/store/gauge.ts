import type { Meter } from '../../../contracts/conversation.ts'
import type { Usage } from '../../../contracts/model.ts'
import { addUsage } from '../../../contracts/usage.ts'
import type { Database } from '../../database/database.ts'

/** Assumed of a connection that does not say; a real overflow corrects it. */
export const assumedContextWindow = 128_000

export type UsageRow = Omit<Usage, 'cost'> & { cost: number | null }

/** The columns of a `UsageRow`, over rows of `model_calls`. */
export const usageSums = `sum(input_tokens) AS inputTokens, sum(output_tokens) AS outputTokens,
  sum(cache_read_tokens) AS cacheReadTokens, sum(cache_write_tokens) AS cacheWriteTokens, sum(cost) AS cost`

export const usageOfRow = ({ cost, ...tokens }: UsageRow): Usage => ({ ...tokens, cost: cost ?? undefined })

type Fullness = Omit<Meter, 'usage'>

/** One conversation's meter. A model call moves it in memory only; the journal stores it with the end of the turn. */
export class Gauge {
  /** The context as this incarnation last measured it, if it has. */
  fresh: Fullness | undefined
  readonly #database: Database
  readonly #conversationId: string
  readonly #onChange: () => void
  /** Summed when it is first read, and kept up from then on. */
  #spent: Pick<Meter, 'usage'> | undefined

  constructor(database: Database, conversationId: string, onChange: () => void) {
    this.#database = database
    this.#conversationId = conversationId
    this.#onChange = onChange
  }

  read(): Meter {
    this.#spent ??= { usage: this.#sum() }
    return { ...this.#fullness(), ...this.#spent }
  }

  /** `contextWindow` comes with a call that carried the conversation, unlike one for a title or a summary. */
  noteCall(usage: Usage, contextWindow: number | undefined): void {
    if (contextWindow) this.fresh = { contextTokens: usage.inputTokens + usage.outputTokens, contextWindow }
    if (this.#spent) this.#spent = { usage: addUsage(this.#spent.usage, usage) }
    this.#onChange()
  }

  /** After a compaction, by an estimate that stands until the next call. */
  lowerTo(tokens: number): void {
    const { contextTokens: before, contextWindow } = this.#fullness()
    const contextTokens = Math.min(tokens, before)
    this.#database.run(
      `UPDATE turns SET context_tokens = ?, context_window = ?
       WHERE rowid = (SELECT max(rowid) FROM turns WHERE conversation_id = ?)`,
      ...[contextTokens, contextWindow, this.#conversationId],
    )
    this.fresh = { contextTokens, contextWindow }
    this.#onChange()
  }

  #fullness(): Fullness {
    const sql = `SELECT context_tokens AS contextTokens, context_window AS contextWindow FROM turns
                 WHERE conversation_id = ? AND context_tokens IS NOT NULL ORDER BY rowid DESC LIMIT 1`
    const known = this.fresh ?? this.#database.get<Fullness>(sql, this.#conversationId)
    return known ?? { contextTokens: 0, contextWindow: assumedContextWindow }
  }

  #sum(): Usage | undefined {
    const sql = `SELECT ${usageSums} FROM model_calls WHERE conversation_id = ? GROUP BY conversation_id`
    const row = this.#database.get<UsageRow>(sql, this.#conversationId)
    return row && usageOfRow(row)
  }
}
