import { conversationFault } from '../../../contracts/conversation.ts'
import type { ReadPrompt } from '../../../contracts/turn.ts'
import type { Database } from '../../database/database.ts'
import { fromColumn, toColumn } from './json-column.ts'

const capacity = 100

/** The prompts of one conversation that are accepted and have not started. */
export class Queue {
  readonly #database: Database
  readonly #conversationId: string

  constructor(database: Database, conversationId: string) {
    this.#database = database
    this.#conversationId = conversationId
  }

  add(turnId: string, { prompt, images, files, limits }: ReadPrompt): void {
    if (this.list().length >= capacity) throw conversationFault('queueFull', { limit: capacity })
    const sql =
      'INSERT INTO queued_turns (id, conversation_id, prompt, images, files, limits) VALUES (?, ?, ?, ?, ?, ?)'
    this.#database.run(sql, turnId, this.#conversationId, prompt, toColumn(images), toColumn(files), toColumn(limits))
  }

  list(): { turnId: string; prompt: string }[] {
    const sql = 'SELECT id AS turnId, prompt FROM queued_turns WHERE conversation_id = ? ORDER BY rowid'
    return this.#database.all(sql, this.#conversationId)
  }

  has(turnId: string): boolean {
    const sql = 'SELECT 1 FROM queued_turns WHERE id = ? AND conversation_id = ?'
    return this.#database.get(sql, turnId, this.#conversationId) !== undefined
  }

  take(turnId: string): ReadPrompt {
    const row = this.#database.get<{ prompt: string } & Record<'images' | 'files' | 'limits', string | null>>(
      'SELECT prompt, images, files, limits FROM queued_turns WHERE id = ? AND conversation_id = ?',
      turnId,
      this.#conversationId,
    )
    if (!row) throw conversationFault('notQueued', { turnId })
    this.#database.run('DELETE FROM queued_turns WHERE id = ?', turnId)
    return {
      prompt: row.prompt,
      images: fromColumn(row.images),
      files: fromColumn(row.files),
      limits: fromColumn(row.limits),
    }
  }
}
