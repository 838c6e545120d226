import type { Database } from '../../database/database.ts'
import type { Place } from './transcript.ts'

/** The turns of a conversation from one place to its end. */
export class Tail {
  readonly #database: Database
  readonly #conversationId: string
  readonly #start: Place

  constructor(database: Database, conversationId: string, start: Place) {
    this.#database = database
    this.#conversationId = conversationId
    this.#start = start
  }

  /** Whether it holds more than its first prompt: another prompt, or any text, reasoning or call. */
  hasSubstance(): boolean {
    const sql = `SELECT 1 FROM messages WHERE conversation_id = ? AND id > ? AND role != 'note'
                 AND (role = 'user' OR text != '' OR reasoning != ''
                      OR EXISTS (SELECT 1 FROM pieces WHERE message_id = messages.id)
                      OR EXISTS (SELECT 1 FROM tool_calls WHERE message_id = messages.id))`
    return this.#database.get(sql, this.#conversationId, this.#start.message) !== undefined
  }

  /** The calls that were started in turns that are not undone. `path` is the one that a call was given, if any. */
  calls(): { name: string; status: string; path: string | null }[] {
    return this.#database.all(
      `SELECT DISTINCT name, tool_calls.status, iif(json_valid(arguments), arguments ->> '$.path', NULL) AS path
       FROM messages CROSS JOIN tool_calls ON message_id = messages.id CROSS JOIN turns ON turns.id = turn_id
       WHERE messages.conversation_id = ? AND messages.id > ? AND tool_calls.status IS NOT NULL AND NOT undone`,
      ...[this.#conversationId, this.#start.message],
    )
  }

  /** A summary that covers any of it goes too. Notes stay, since they tell of files, which do not change back. */
  delete(): void {
    const { row, message } = this.#start
    const run = (sql: string, from: number): unknown => this.#database.run(sql, this.#conversationId, from)
    run("DELETE FROM messages WHERE conversation_id = ? AND id >= ? AND role != 'note'", message)
    run('DELETE FROM turns WHERE conversation_id = ? AND rowid >= ?', row)
    run(
      'UPDATE conversations SET summary = NULL, summarised_through = 0 WHERE id = ? AND summarised_through >= ?',
      message,
    )
  }
}
