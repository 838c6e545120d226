import type { Usage } from '../../../contracts/model.ts'
import type { Ending, ReadPrompt, TextEvent } from '../../../contracts/turn.ts'
import type { Clock } from '../../../supervisor/clock.ts'
import type { Database } from '../../database/database.ts'
import type { Opaque, ToolCall } from '../../model/types.ts'
import type { ToolOutcome } from '../../tools/types.ts'
import type { Gauge } from './gauge.ts'
import { toColumn } from './json-column.ts'

export type StoredCall = ToolCall & { rowId: number }

export type Purpose = 'reply' | 'title' | 'summary' | 'image'

/** Writes down what happens in one conversation. */
export class Journal {
  readonly #database: Database
  readonly #conversationId: string
  readonly #clock: Clock
  readonly #gauge: Gauge

  constructor(database: Database, conversationId: string, clock: Clock, gauge: Gauge) {
    this.#database = database
    this.#conversationId = conversationId
    this.#clock = clock
    this.#gauge = gauge
  }

  startTurn(turnId: string, { prompt, images, files }: ReadPrompt, at: number = this.#clock.now()): void {
    const sql = 'INSERT INTO turns (id, conversation_id, started_at) VALUES (?, ?, ?)'
    this.#database.run(sql, turnId, this.#conversationId, at)
    this.#addMessage(turnId, 'user', prompt, toColumn(images), toColumn(files))
  }

  endTurn(turnId: string, { status, fault }: Ending, model?: string, at: number = this.#clock.now()): void {
    const { contextTokens = null, contextWindow = null } = this.#gauge.fresh ?? {}
    this.#database.run(
      'UPDATE turns SET status = ?, fault = ?, ended_at = ?, model = ?, context_tokens = ?, context_window = ? WHERE id = ?',
      ...[status, toColumn(fault), at, model ?? null, contextTokens, contextWindow, turnId],
    )
  }

  startReply(turnId: string): number {
    return this.#addMessage(turnId, 'assistant')
  }

  addPiece(messageId: number, position: number, { type, text }: TextEvent): void {
    this.#database.run('INSERT INTO pieces VALUES (?, ?, ?, ?)', messageId, position, type, text)
  }

  endReply(messageId: number, text: string, reasoning: string, opaque: Opaque | undefined): void {
    const sql = 'UPDATE messages SET text = ?, reasoning = ?, opaque = ? WHERE id = ?'
    this.#database.run(sql, text, reasoning, toColumn(opaque), messageId)
    this.#database.run('DELETE FROM pieces WHERE message_id = ?', messageId)
  }

  addCall(messageId: number, call: ToolCall): StoredCall {
    const sql = 'INSERT INTO tool_calls (message_id, call_id, name, arguments) VALUES (?, ?, ?, ?)'
    return { ...call, rowId: this.#database.run(sql, messageId, call.id, call.name, call.arguments).rowId }
  }

  startCall({ rowId }: StoredCall): void {
    this.#database.run("UPDATE tool_calls SET status = 'running' WHERE id = ?", rowId)
  }

  endCall({ rowId }: StoredCall, { status, text, images }: ToolOutcome): void {
    const sql = 'UPDATE tool_calls SET status = ?, result = ?, images = ? WHERE id = ?'
    this.#database.run(sql, status, text, toColumn(images), rowId)
  }

  addUsage(turnId: string | null, purpose: Purpose, model: string, usage: Usage, contextWindow?: number): void {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cost = null } = usage
    this.#database.run(
      'INSERT INTO model_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[this.#conversationId, turnId, this.#clock.now(), purpose, model],
      ...[inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cost],
    )
    this.#gauge.noteCall(usage, purpose === 'reply' ? contextWindow : undefined)
  }

  /** From now on, requests carry this summary in place of the messages up to and including `through`. */
  summarise(summary: string, through: number, tokensLeft: number): void {
    const sql = 'UPDATE conversations SET summary = ?, summarised_through = ? WHERE id = ?'
    this.#database.run(sql, summary, through, this.#conversationId)
    this.#gauge.lowerTo(tokensLeft)
  }

  markUndone(turnId: string, undone: boolean, note: string): void {
    this.#database.transaction(() => {
      this.#database.run('UPDATE turns SET undone = ? WHERE id = ?', Number(undone), turnId)
      this.addNote(note)
    })
  }

  addNote(note: string): void {
    this.#addMessage(null, 'note', note)
  }

  #addMessage(
    turnId: string | null,
    role: string,
    text = '',
    images: string | null = null,
    files: string | null = null,
  ): number {
    const sql = 'INSERT INTO messages (conversation_id, turn_id, role, text, images, files) VALUES (?, ?, ?, ?, ?, ?)'
    return this.#database.run(sql, this.#conversationId, turnId, role, text, images, files).rowId
  }
}
