import type { Database } from './database.ts'

/** The name of the connection that makes images: the one saved last. Reading it here spares a turn a message. */
export function imageConnection(database: Database): string | undefined {
  const sql = "SELECT name FROM connections WHERE settings ->> 'protocol' = 'openai-images' ORDER BY rowid DESC"
  return database.get<{ name: string }>(sql)?.name
}
