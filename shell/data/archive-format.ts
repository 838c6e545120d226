import path from 'node:path'
import * as z from 'zod/mini'

// A backup is a gzipped tar file: the manifest first, and then the data folder under `data/`.
export const manifestName = 'troupe-backup.json'
export const dataPrefix = 'data/'
export const currentFormat = 1
export const mostEntries = 2_000_000

export const Manifest = z.object({
  format: z.number(),
  madeAt: z.number(),
  /** Where the default workspace was, which the database names by its full path. */
  workspace: z.string(),
})
export type Manifest = z.infer<typeof Manifest>

/** Keys, the lock, the token (which the desktop window's profile holds too), caches, temporary folders and older copies. */
const leftOutAtTop =
  /^(keys\.json.*|owner\.(lock|json).*|desktop|cache|spaces|processes|tmp|backups|troupe-set-aside|\.troupe-.*)$/i

/** In the workspace a name means nothing to Troupe. Paths here are relative to the data folder, with `/`. */
const isInWorkspace = (entry: string): boolean => entry.startsWith('workspace/')

/** A backup holds all that this does not name, and a restore refuses all that it does. */
export function isLeftOut(entry: string): boolean {
  const [top = ''] = entry.split('/')
  return leftOutAtTop.test(top) || (!isInWorkspace(entry) && /\.(db-(wal|shm|journal)|partial)$/i.test(entry))
}

/** This process may have it open, so only SQLite may read it: closing any other descriptor would drop its locks. */
export const isDatabase = (entry: string): boolean => !isInWorkspace(entry) && entry.endsWith('.db')

/** Whether a link stays in the top folder that holds it, even if the names that it passes through are such links too. */
export function staysInside(entry: string, target: string): boolean {
  const [, climb = '', rest = ''] = /^((?:\.\.(?:\/|$))*)(.*)$/s.exec(target.replace(/^\.\//, '')) ?? []
  if (path.win32.parse(target).root || rest.split(/[\\/]/).includes('..')) return false
  return Math.ceil(climb.length / '../'.length) < entry.split('/').length - 1
}

/** Tar unpacks no path that is very deep, nor one that would climb on Windows, where a backslash parts names. */
export function canBeUnpacked(entry: string): boolean {
  const parts = entry.split(/[\\/]/)
  return parts.length < 1000 && !parts.includes('..')
}
