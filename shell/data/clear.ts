import fs from 'node:fs'
import path from 'node:path'
import { ConnectionTable, type StoredConnection } from '../../actors/connections/connection-table.ts'
import { KeyFile } from '../../actors/connections/key-file.ts'
import { Keys } from '../../actors/connections/keys.ts'
import { Connection } from '../../actors/database/connection.ts'
import { Database } from '../../actors/database/database.ts'
import { migrate } from '../../actors/database/migrate.ts'
import { migrations } from '../../actors/migrations.ts'
import { parseJson } from '../../actors/model/json.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import type { Cleared } from '../../contracts/data.ts'
import { storageFault } from '../../contracts/storage.ts'
import { namesIn, ownFiles, ownFolders } from './own-files.ts'
import { setAsideFolder, workFolder } from './swap.ts'

/** Deletes files whole, so no free page or log is left to hold text. The system must be closed. */
export async function clear({ home, workspace }: { home: string; workspace: boolean }): Promise<Cleared> {
  refuseForeign(databaseFile(home))
  const copies = namesIn(setAsideFolder(home)).map((name) => path.join(setAsideFolder(home), name))
  const keysLeft = await clearKeychain(home, [...copies, home])
  clearKeyFile(new KeyFile(home).path)
  remove(workFolder(home))
  for (const root of [...copies, home]) {
    if (workspace) remove(path.join(root, 'workspace'))
    for (const name of ownFiles(root)) remove(path.join(root, name))
  }
  for (const copy of copies) for (const folder of ['workspace', ...ownFolders]) removeIfEmpty(path.join(copy, folder))
  removeIfEmpty(setAsideFolder(home))
  return { keysLeft }
}

function refuseForeign(file: string): void {
  try {
    opened(file, (connection) => migrate(connection, migrations))
  } catch (error) {
    if (storageFault.is(error, 'foreign', 'locked')) throw error
  }
}

/** Only a database knows the names of its keys, and an older one may name keys that the present one does not. */
async function clearKeychain(home: string, roots: string[]): Promise<string[]> {
  const databases = roots.flatMap((root) =>
    ownFiles(root).flatMap((name) => (/troupe(-v\d+)?\.db$/.test(name) ? path.join(root, name) : [])),
  )
  const keys = new Keys(home)
  const left = new Set<string>()
  for (const { name, key } of databases.flatMap(connectionsIn)) {
    if (key?.store === 'keychain' && (await keys.discard(name, key))) left.add(name)
  }
  return [...left]
}

/** None, if it is too damaged to say. */
function connectionsIn(file: string): StoredConnection[] {
  try {
    return opened(file, (connection) => new ConnectionTable(new Database(connection)).all())
  } catch {
    return []
  }
}

function opened<Result>(file: string, use: (connection: Connection) => Result): Result {
  const connection = new Connection(file)
  try {
    return use(connection)
  } finally {
    connection.close()
  }
}

/** Another program may have a `keys.json` there. The name of each key of Troupe's ends in an id. */
function clearKeyFile(file: string): void {
  remove(`${file}.partial`)
  if (!fs.existsSync(file)) return
  const text = new TextDecoder().decode(fs.readFileSync(file))
  if (/ \([0-9a-z]{16}\)":/.test(text) || JSON.stringify(parseJson(text)) === '{}') remove(file)
}

function remove(file: string): void {
  unlock(file)
  fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 })
}

/** Some tools make the folders of their caches read-only. */
function unlock(folder: string): void {
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return
  fs.chmodSync(folder, 0o700)
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlock(path.join(folder, entry.name))
}

function removeIfEmpty(folder: string): void {
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && namesIn(folder).length === 0)
    fs.rmdirSync(folder)
}
