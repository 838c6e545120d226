import type { Database } from '../../database/database.ts'
import type { ModelMessage, ToolResult } from '../../model/types.ts'
import { withFiles } from '../with-files.ts'
import { fromColumn } from './json-column.ts'
import { type CallRow, readMessages, type StoredMessage } from './messages.ts'

export interface Entry {
  id: number
  message: ModelMessage
}

/** What a model is told of one conversation: a summary of the old part, if it has one, and the rest in full. */
export class History {
  readonly summary: string | null
  readonly entries: Entry[] = []
  readonly #database: Database
  readonly #conversationId: string
  #readThrough: number

  constructor(database: Database, conversationId: string) {
    const sql = 'SELECT summary, summarised_through AS through FROM conversations WHERE id = ?'
    const row = database.get<{ summary: string | null; through: number }>(sql, conversationId)
    this.#database = database
    this.#conversationId = conversationId
    this.summary = row?.summary ?? null
    this.#readThrough = row?.through ?? 0
    this.catchUp()
  }

  /** Reads what has been added since. Call it only between steps, when no message is still being written. */
  catchUp(): void {
    for (const stored of readMessages(this.#database, this.#conversationId, this.#readThrough)) {
      this.entries.push({ id: stored.id, message: toModelMessage(stored) })
      this.#readThrough = stored.id
    }
  }
}

function toModelMessage({ role, text, reasoning, images, files, opaque, calls }: StoredMessage): ModelMessage {
  if (role !== 'assistant') return { role: 'user', text: files ? withFiles(text, files) : text, images }
  return {
    role,
    text,
    reasoning,
    opaque: fromColumn(opaque),
    calls: calls.map((call) => ({ id: call.id, name: call.name, arguments: call.arguments, result: resultOf(call) })),
  }
}

function resultOf({ status, result, images }: CallRow): ToolResult {
  if (result !== null) return { text: result, images: fromColumn(images), failed: status !== 'completed' }
  const text =
    status === null
      ? 'This call was not run: the turn ended first.'
      : 'The turn was interrupted while this call ran, so its outcome is unknown. Check before repeating it.'
  return { text, failed: true }
}
