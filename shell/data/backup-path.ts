import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { isWithin, withHome } from '../../actors/processes/paths.ts'
import { dataFault } from '../../contracts/data.ts'

export function suggestBackup(): string {
  const documents = path.join(os.homedir(), 'Documents')
  return path.join(fs.existsSync(documents) ? documents : os.homedir(), nameByTime())
}

/** Where to write a backup, given a file or a folder as a person types it. */
export function backupTarget(home: string, typed: string): string {
  const given = fullPath(typed)
  const isFolder = given.endsWith(path.sep) || (fs.existsSync(given) && fs.statSync(given).isDirectory())
  const wanted = isFolder ? path.join(given, nameByTime()) : given
  const file = path.join(existing(path.dirname(wanted)), path.basename(wanted))
  if (isWithin(home, file)) throw dataFault('insideDataFolder', { path: wanted })
  return file
}

export function backupSource(home: string, typed: string): string {
  const file = existing(fullPath(typed))
  // Merely reading one of these would drop this process's locks on it.
  const isLocked = isWithin(home, file) && /\.(lock|db|db-shm)$/.test(file)
  if (isLocked || !fs.statSync(file).isFile()) throw dataFault('notABackup', { path: file })
  return file
}

/** A file manager's "copy as path" adds the quotes. */
function fullPath(typed: string): string {
  const file = withHome(typed.trim().replace(/^"(.*)"$/, '$1'))
  if (!path.isAbsolute(file)) throw dataFault('notAbsolute', { path: typed })
  return path.normalize(file)
}

function existing(file: string): string {
  if (!fs.existsSync(file)) throw dataFault('missing', { path: file })
  return fs.realpathSync.native(file)
}

function nameByTime(): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString()
  return `troupe-backup-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(':', '')}.tar.gz`
}
