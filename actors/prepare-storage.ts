import fs from 'node:fs'
import { Connection } from './database/connection.ts'
import { migrate } from './database/migrate.ts'
import { migrations } from './migrations.ts'
import { databaseFile } from './thread-services.ts'

/** Checks and migrates the main database. The owner does this on its own thread, before it wakes any actor. */
export function prepareStorage(home: string): Connection {
  const file = databaseFile(home)
  // SQLite would create it readable by everyone.
  if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600 })
  const connection = new Connection(file)
  try {
    migrate(connection, migrations)
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}
