import fs from 'node:fs'
import path from 'node:path'
import { storageFault } from '../../contracts/storage.ts'
import type { Connection } from './connection.ts'
import { Database } from './database.ts'
import { asStorageFault } from './storage-fault.ts'

/** "TRUP", so that another program's database is never taken for an empty one of ours. */
const applicationId = 0x54525550

/** Brings a file up to date in one transaction, after a backup. Migration N is `migrations[N - 1]`. */
export function migrate(connection: Connection, migrations: readonly string[]): void {
  const database = new Database(connection)
  const { version, application, tables } = database.get(
    `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_user_version, pragma_application_id`,
  ) as { version: number; application: number; tables: number }
  const isBlank = tables === 0 && version === 0 && application === 0
  if (!isBlank && application !== applicationId) throw storageFault('foreign', { path: connection.path })
  if (version > migrations.length) throw storageFault('newer', { path: connection.path })

  connection.exec('PRAGMA journal_mode = WAL')
  if (version === migrations.length) return
  if (version > 0) backUp(database, connection.path, version)
  database.transaction(() => {
    for (const migration of migrations.slice(version)) connection.exec(migration)
    connection.exec(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${applicationId}`)
  })
}

function backUp(database: Database, file: string, version: number): void {
  const { dir, name, ext } = path.parse(file)
  const backup = path.join(dir, 'backups', `${name}-v${version}${ext}`)
  const partial = `${backup}.partial`
  try {
    fs.mkdirSync(path.dirname(backup), { recursive: true, mode: 0o700 })
    fs.rmSync(partial, { force: true })
    database.run('VACUUM INTO ?', partial)
    fs.renameSync(partial, backup)
  } catch (error) {
    throw asStorageFault(error, backup)
  }
}
