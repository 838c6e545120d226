import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { asStorageFault } from '../../actors/database/storage-fault.ts'
import { storageFault } from '../../contracts/storage.ts'

/**
 * Takes the data folder's lock, unless another process has it. SQLite is used for its file locks, which the operating
 * system drops when their process dies. Nothing else in this process may open the file: closing it drops them too.
 */
export function takeLock(home: string): { release(): void } | undefined {
  const file = path.join(home, 'owner.lock')
  let holder: DatabaseSync | undefined
  try {
    const sqlite = new DatabaseSync(file)
    holder = sqlite
    sqlite.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return { release: () => sqlite.close() }
  } catch (error) {
    holder?.close()
    const fault = asStorageFault(error, file)
    if (storageFault.is(fault, 'locked')) return undefined
    throw fault
  }
}
