import fs from 'node:fs'
import path from 'node:path'
import { dataFault } from '../../contracts/data.ts'
import { canBeUnpacked, isLeftOut, mostEntries } from './archive-format.ts'

export interface Found {
  /** Relative to the data folder, with `/`. */
  entry: string
  kind: 'file' | 'folder' | 'link'
  size: number
  mode: number
  mtime: Date
}

/** Lists what a backup should hold, each folder before its contents. What cannot be read is added to `skipped`. */
export function survey(home: string, skipped: string[]): Found[] {
  const found: Found[] = []
  const untouchable = new Set(['troupe.db', 'troupe.db-shm', 'owner.lock', 'owner.json', 'keys.json'].map(identity))

  function identity(entry: string): string | undefined {
    const stats = fs.lstatSync(path.join(home, entry), { bigint: true, throwIfNoEntry: false })
    return stats && `${stats.dev}:${stats.ino}`
  }

  function visit(entry: string): void {
    if (isLeftOut(entry) || entry === 'troupe.db') return
    if (!canBeUnpacked(entry)) return void skipped.push(entry)
    try {
      const stats = fs.lstatSync(path.join(home, entry))
      const kind = stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : stats.isFile() && 'file'
      if (!kind) return
      if (kind === 'file' && stats.nlink > 1 && untouchable.has(identity(entry))) return void skipped.push(entry)
      found.push({ entry, kind, size: kind === 'file' ? stats.size : 0, mode: stats.mode & 0o777, mtime: stats.mtime })
      if (found.length >= mostEntries - 1) throw dataFault('tooManyFiles', { path: home, limit: mostEntries })
      if (kind === 'folder') for (const name of fs.readdirSync(path.join(home, entry))) visit(`${entry}/${name}`)
    } catch (error) {
      skip(entry, error, skipped)
    }
  }

  for (const name of fs.readdirSync(home)) visit(name)
  return found
}

/** Passes over a file that has just gone, notes one that is closed to us, and throws any other error. */
export function skip(entry: string, error: unknown, skipped: string[]): void {
  const { code = '' } = error as NodeJS.ErrnoException
  const isGone = code === 'ENOENT' || code === 'ENOTDIR'
  if (!isGone && !['EACCES', 'EPERM', 'EBUSY', 'ELOOP', 'ENAMETOOLONG', 'storage.damaged'].includes(code)) throw error
  // A name that is not UTF-8 only seems to have gone.
  if (!isGone || entry.includes('\ufffd')) skipped.push(entry)
}
