import fs from 'node:fs'
import path from 'node:path'
import { Connection } from '../../database/connection.ts'
import { Database } from '../../database/database.ts'
import { asStorageFault } from '../../database/storage-fault.ts'
import type { Entry } from './source.ts'
import { termsOf } from './terms.ts'

export const indexPath = (home: string): string => path.join(home, 'cache', 'search.db')

/** Raise the first figure when the tables or the terms change. A new Unicode changes the terms too. */
const version = 1000 + Number.parseFloat(process.versions.unicode ?? '0') * 10

/** FTS5 can wipe a text's terms only if it is given them again, so `entries` keeps the text. */
const schema = `
  CREATE TABLE conversations (id TEXT PRIMARY KEY, stamp TEXT) STRICT, WITHOUT ROWID;
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY, conversationId TEXT, turnId TEXT, role TEXT, at INTEGER, stamp TEXT, text TEXT
  ) STRICT;
  CREATE INDEX entries_by_conversation ON entries (conversationId);
  CREATE VIRTUAL TABLE terms USING fts5 (
    words, content = '', detail = none, columnsize = 0, prefix = '1 2 3', tokenize = "ascii tokenchars '+#'"
  );
  INSERT INTO terms (terms, rank) VALUES ('secure-delete', 1), ('hashsize', 16000000);
  PRAGMA user_version = ${version};
`

export function deleteIndexFile(file: string): void {
  for (const suffix of ['', '-journal']) fs.rmSync(file + suffix, { force: true })
}

/** The search index. It holds nothing that the main database does not, so it can always be thrown away. */
export class IndexFile {
  readonly #connection: Connection
  readonly #database: Database

  constructor(file: string) {
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
      if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600 })
    } catch (error) {
      throw asStorageFault(error, file)
    }
    this.#connection = new Connection(file)
    this.#database = new Database(this.#connection)
  }

  /** Makes the tables of a new file. Says whether the file is one that this release can use. */
  prepare(): boolean {
    // It has no write-ahead log, where deleted text would stay.
    this.#connection.exec('PRAGMA secure_delete = ON; PRAGMA cache_size = -32000')
    if (!this.#database.get('SELECT 1 FROM sqlite_schema')) this.transaction(() => this.#connection.exec(schema))
    return this.#database.get<{ user_version: number }>('PRAGMA user_version')?.user_version === version
  }

  close(): void {
    this.#connection.close()
  }

  transaction<Result>(work: () => Result): Result {
    return this.#database.transaction(work)
  }

  /** Each conversation that may have entries. Its stamp is null while they are being changed. */
  conversations(): Map<string, string | null> {
    const rows = this.#database.all<{ id: string; stamp: string | null }>('SELECT id, stamp FROM conversations')
    return new Map(rows.map(({ id, stamp }) => [id, stamp]))
  }

  stamp(conversationId: string, stamp: string | null): void {
    this.#database.run('REPLACE INTO conversations VALUES (?, ?)', conversationId, stamp)
  }

  forget(conversationId: string): void {
    this.#database.run('DELETE FROM conversations WHERE id = ?', conversationId)
  }

  stampsIn(conversationId: string): Pick<Entry, 'id' | 'stamp'>[] {
    return this.#database.all('SELECT id, stamp FROM entries WHERE conversationId = ?', conversationId)
  }

  size(): number {
    return this.#database.get<{ size: number }>('SELECT count(*) AS size FROM entries')?.size ?? 0
  }

  entry(id: number): Entry | undefined {
    return this.#database.get('SELECT * FROM entries WHERE id = ?', id)
  }

  add({ id, conversationId, turnId, role, at, stamp, text }: Entry): void {
    this.remove(id)
    this.#database.run(
      'INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)',
      id,
      conversationId,
      turnId,
      role,
      at,
      stamp,
      text,
    )
    this.#database.run('INSERT INTO terms (rowid, words) VALUES (?, ?)', id, termsOf(text))
  }

  remove(id: number): void {
    const entry = this.entry(id)
    if (!entry) return
    this.#database.run("INSERT INTO terms (terms, rowid, words) VALUES ('delete', ?, ?)", id, termsOf(entry.text))
    this.#database.run('DELETE FROM entries WHERE id = ?', id)
  }

  /** Visits the entries that an FTS5 expression finds, from the newest back, for as long as `visit` wants more. */
  find(expression: string, visit: (id: number, conversationId: string) => boolean): void {
    const sql = `SELECT id, conversationId FROM terms CROSS JOIN entries ON id = terms.rowid
                 WHERE terms MATCH ? ORDER BY terms.rowid DESC`
    this.#connection.use(sql, (statement) => {
      for (const { id, conversationId } of statement.iterate(expression))
        if (!visit(id as number, conversationId as string)) break
    })
  }
}
