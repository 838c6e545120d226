import { type Conversation, conversationFault } from '../../../contracts/conversation.ts'
import { newId } from '../../../contracts/id.ts'
import type { Database } from '../../database/database.ts'

type Row = Omit<Conversation, 'pinned' | 'archived'> & { pinned: number; archived: number }

const select = `SELECT id, project_id AS projectId, title, connection, updated_at AS updatedAt, pinned, archived
                FROM conversations`
const fromRow = (row: Row): Conversation => ({ ...row, pinned: row.pinned === 1, archived: row.archived === 1 })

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
    return { id, projectId, title: '', connection, updatedAt: now, pinned: false, archived: false }
  }

  get(id: string): Conversation {
    const record = this.#database.get<Row>(`${select} WHERE id = ?`, id)
    if (!record) throw conversationFault('notFound', { id })
    return fromRow(record)
  }

  list(projectId: string | undefined, limit: number, archived = false): Conversation[] {
    const latest = 'archived = ? ORDER BY pinned DESC, updated_at DESC, rowid DESC LIMIT ?'
    const rows =
      projectId === undefined
        ? this.#database.all<Row>(`${select} WHERE ${latest}`, Number(archived), limit)
        : this.#database.all<Row>(`${select} WHERE project_id = ? AND ${latest}`, projectId, Number(archived), limit)
    return rows.map(fromRow)
  }

  /** Marks it as used now, brings it out of the archive, and gives it this title if it has none. */
  touch(id: string, now: number, title: { text: string; final: boolean }): void {
    this.#database.run(
      `UPDATE conversations SET updated_at = ?, archived = 0, replaced_in = NULL, title_is_final = iif(title = '', ?, title_is_final),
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

  /** A copy that the user pins or takes out of the archive stands on its own from then on. */
  mark(id: string, flag: 'pinned' | 'archived', value: boolean): void {
    this.#database.run(`UPDATE conversations SET ${flag} = ?, replaced_in = NULL WHERE id = ?`, Number(value), id)
  }

  keepAsReplaced(copyId: string, originalId: string): void {
    this.#database.run('UPDATE conversations SET archived = 1, replaced_in = ? WHERE id = ?', originalId, copyId)
  }

  delete(id: string): void {
    this.#database.erasing(() => this.#database.run('DELETE FROM conversations WHERE id = ?', id))
  }
}
