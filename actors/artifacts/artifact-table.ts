import { type Artifact, artifactFault } from '../../contracts/artifact.ts'
import type { Database } from '../database/database.ts'

const select = `SELECT id, conversation_id AS conversationId, call_id AS callId, name, media_type AS mediaType, bytes,
  prompt, model, created_at AS createdAt FROM artifacts`

export class ArtifactTable {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  list({ conversationId, callId }: Partial<Pick<Artifact, 'conversationId' | 'callId'>>): Artifact[] {
    const matching = 'WHERE conversation_id = ifnull(?, conversation_id) AND call_id = ifnull(?, call_id)'
    return this.#database.all(`${select} ${matching} ORDER BY rowid DESC`, conversationId ?? null, callId ?? null)
  }

  get(id: string): Artifact {
    const artifact = this.#database.get<Artifact>(`${select} WHERE id = ?`, id)
    if (!artifact) throw artifactFault('notFound', { id })
    return artifact
  }

  add({ id, conversationId, callId, name, mediaType, bytes, prompt, model, createdAt }: Artifact): void {
    const sql = 'INSERT INTO artifacts SELECT ?, id, ?, ?, ?, ?, ?, ?, ? FROM conversations WHERE id = ?'
    const values = [id, callId, name, mediaType, bytes, prompt, model, createdAt, conversationId]
    this.#database.durably(() => {
      if (this.#database.run(sql, ...values).changes === 0) throw artifactFault('conversationGone')
      this.forget(name)
    })
  }

  delete(id: string): void {
    const { changes } = this.#database.run('DELETE FROM artifacts WHERE id = ?', id)
    if (changes === 0) throw artifactFault('notFound', { id })
  }

  /** The names of the files that are to be deleted. */
  discarded(): string[] {
    const sql = 'SELECT name FROM discarded_artifacts WHERE name NOT IN (SELECT name FROM artifacts)'
    return this.#database.all<{ name: string }>(sql).map(({ name }) => name)
  }

  discard(name: string): void {
    this.#database.run('INSERT INTO discarded_artifacts VALUES (?)', name)
  }

  forget(name: string): void {
    this.#database.run('DELETE FROM discarded_artifacts WHERE name = ?', name)
  }
}
