import { Connection } from './database/connection.ts'
import { migrate } from './database/migrate.ts'
import { migrations } from './migrations.ts'
import { databaseFile } from './thread-services.ts'

/** Checks and migrates the main database. The owner does this on its own thread, before it wakes any actor. */
export function prepareStorage(home: string): Connection {
  const connection = new Connection(databaseFile(home))
  try {
    migrate(connection, migrations)
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}
