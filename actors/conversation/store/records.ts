import { type Conversation, conversationFault } from '../../../contracts/conversation.ts'
import { newId } from '../../../contracts/id.ts'
import type { Database } from '../../database/database.ts'

const select = 'SELECT id, project_id AS projectId, title, connection, updated_at AS updatedAt FROM conversations'

/** The conversations themselves, apart from what was said in them. */
export class Records {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  create(projectId: string, connection: string | null, now: number): Conversation {
    const id = newId()
    const sql = 'INSERT INTO conversations (id, project_id, connection, updated_at) VALUES (?, ?, ?, ?)'
    this.#database.run(sql, id, projectId, connection, now)
    return { id, projectId, title: '', connection, updatedAt: now }
  }

  get(id: string): Conversation {
    const record = this.#database.get<Conversation>(`${select} WHERE id = ?`, id)
    if (!record) throw conversationFault('notFound', { id })
    return record
  }

  list(projectId: string | undefined, limit: number): Conversation[] {
    const latest = 'ORDER BY updated_at DESC, rowid DESC LIMIT ?'
    return projectId === undefined
      ? this.#database.all(`${select} ${latest}`, limit)
      : this.#database.all(`${select} WHERE project_id = ? ${latest}`, projectId, limit)
  }

  /** Marks it as used now, and gives it this title if it has none. */
  touch(id: string, now: number, title: { text: string; final: boolean }): void {
    this.#database.run(
      `UPDATE conversations SET updated_at = ?, title_is_final = iif(title = '', ?, title_is_final),
       title = iif(title = '', ?, title) WHERE id = ?`,
      now,
      Number(title.final),
      title.text,
      id,
    )
  }

  needsTitle(id: string): boolean {
    return this.#database.get('SELECT 1 FROM conversations WHERE id = ? AND NOT title_is_final', id) !== undefined
  }

  rename(id: string, title: string): void {
    this.#database.run('UPDATE conversations SET title = ?, title_is_final = 1 WHERE id = ?', title, id)
  }

  setConnection(id: string, connection: string | null): void {
    this.#database.run('UPDATE conversations SET connection = ? WHERE id = ?', connection, id)
  }

  delete(id: string): void {
    this.#database.run('DELETE FROM conversations WHERE id = ?', id)
  }
}
