import fs from 'node:fs'
import path from 'node:path'
import { Connection } from '../../actors/database/connection.ts'
import { Database } from '../../actors/database/database.ts'
import { migrate } from '../../actors/database/migrate.ts'
import { migrations } from '../../actors/migrations.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import { dataFault } from '../../contracts/data.ts'
import { storageFault } from '../../contracts/storage.ts'
import type { Chore } from './chore.ts'
import { stagedFolder, workFolder } from './swap.ts'
import { unpack } from './unpack.ts'

/** Unpacks a backup beside the data, checks it and brings it up to date. Nothing that is in use is touched. */
export async function stageRestore(
  { home, file }: { home: string; file: string },
  chore: Chore,
): Promise<{ madeAt: number }> {
  const { madeAt, workspace } = await unpack(file, workFolder(home), chore)
  const staged = stagedFolder(home)
  if (!fs.lstatSync(databaseFile(staged), { throwIfNoEntry: false })?.isFile())
    throw dataFault('damaged', { path: file, reason: 'it holds no database' })
  let connection: Connection | undefined
  try {
    connection = new Connection(databaseFile(staged))
    const database = new Database(connection)
    if (!isSound(database)) throw storageFault('damaged', { path: file })
    migrate(connection, migrations)
    moveWorkspace(database, workspace, path.join(home, 'workspace'))
  } catch (error) {
    if (storageFault.is(error, 'newer')) throw dataFault('newer', { path: file })
    if (storageFault.is(error, 'foreign')) throw dataFault('notABackup', { path: file })
    if (storageFault.is(error, 'full', 'unusable')) throw error
    throw dataFault('damaged', { path: file, reason: 'its database is not sound' })
  } finally {
    connection?.close()
  }
  // The backup itself is the copy from before the migration.
  fs.rmSync(path.join(staged, 'backups'), { recursive: true, force: true })
  return { madeAt }
}

/** An empty file would pass every other check, and be migrated into an empty Troupe. */
function isSound(database: Database): boolean {
  const sql = `SELECT 1 FROM pragma_integrity_check
               WHERE integrity_check = 'ok' AND EXISTS (SELECT 1 FROM sqlite_schema)`
  return database.get(sql) !== undefined
}

/** In another data folder, the workspace and the projects inside it have other paths. */
function moveWorkspace(database: Database, from: string, to: string): void {
  const projects = database.all<{ id: string; folder: string }>('SELECT id, folder FROM projects')
  database.durably(() => {
    for (const { id, folder } of projects) {
      const inner = folder.slice(from.length)
      if (from === to || !folder.startsWith(from) || !/^([\\/]|$)/.test(inner)) continue
      database.run('UPDATE OR IGNORE projects SET folder = ? WHERE id = ?', path.join(to, inner), id)
      // Checkpoints name files by their full paths, so an undo would write in the old place.
      database.run('UPDATE checkpoint_turns SET expired = 1 WHERE project_id = ?', id)
    }
  })
}
