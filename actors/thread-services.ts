import path from 'node:path'
import { Connection } from './database/connection.ts'
import { Database } from './database/database.ts'
import type { Services } from './services.ts'

export type Folders = Pick<Services, 'home' | 'installation'>

export const databaseFile = (home: string): string => path.join(home, 'troupe.db')

/** The services of one thread. The owner has made the database ready before any actor asks for it. */
export function threadServices(folders: Folders): { services: Services; onClose(): void } {
  let connection: Connection | undefined
  const database = (signal: AbortSignal): Database => {
    connection ??= new Connection(databaseFile(folders.home))
    return new Database(connection, signal)
  }
  return { services: { ...folders, database }, onClose: () => connection?.close() }
}
