import { DatabaseSync } from 'node:sqlite'
import { prepareStorage } from '../../actors/prepare-storage.ts'
import { databaseFile } from '../../actors/thread-services.ts'

/** Writes a past straight into a data folder's database, for more of it than a test could live through. */
export function history(home: string) {
  prepareStorage(home).close()
  const sqlite = new DatabaseSync(databaseFile(home), { timeout: 5000 })
  const statements = new Map()
  const run = (sql, ...values) => {
    if (!statements.has(sql)) statements.set(sql, sqlite.prepare(sql))
    return statements.get(sql).run(...values)
  }
  sqlite.exec('PRAGMA synchronous = OFF')
  run("INSERT OR IGNORE INTO projects (id, name, folder) VALUES ('past', 'Past', ?)", `${home}-past`)
  let clock = Date.now() - 1e9

  return {
    run,
    [Symbol.dispose]: () => sqlite.close(),
    /** Adds to a conversation, which it makes if need be. `texts` are prompts and replies by turns. */
    said(id: string, texts: string[], title = '') {
      run('BEGIN')
      run(
        "INSERT OR IGNORE INTO conversations (id, project_id, title, updated_at) VALUES (?, 'past', ?, ?)",
        id,
        title,
        clock,
      )
      let turnId
      for (const [index, text] of texts.entries()) {
        if (index % 2 === 0) {
          turnId = `turn-${++clock}`
          run(
            "INSERT INTO turns (id, conversation_id, started_at, status) VALUES (?, ?, ?, 'completed')",
            turnId,
            id,
            clock,
          )
        }
        const role = index % 2 === 0 ? 'user' : 'assistant'
        run('INSERT INTO messages (conversation_id, turn_id, role, text) VALUES (?, ?, ?, ?)', id, turnId, role, text)
      }
      run('COMMIT')
    },
    spent(at: number, model: string, cost: number | null, [input, output, cached] = [1000, 100, 400]) {
      run(
        `INSERT INTO model_calls (conversation_id, at, purpose, model, input_tokens, output_tokens, cache_read_tokens,
           cache_write_tokens, cost) VALUES ('gone', ?, 'reply', ?, ?, ?, ?, 0, ?)`,
        ...[at, model, input, output, cached, cost],
      )
    },
  }
}
