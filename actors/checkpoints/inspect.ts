import type { Stats } from 'node:fs'
import type { BytePath } from './byte-path.ts'
import { bytesOf, hasRealParent, statsOf, targetOf, tickOf } from './disk.ts'
import type { Entry, Hash, Stamp } from './entry.ts'

export interface Reading {
  maxBytes: number
  /** Names a file's contents, and may save them. */
  digest(bytes: Buffer): Hash
}

export const modeOf = (stats: Stats): number => stats.mode & 0o7777

export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): Stamp => [ino, size, mtimeMs, ctimeMs]

/** Whether a file is certainly as it was when `known` was read. */
export function isUnchanged(known: Entry | undefined, stats: Stats): known is Entry {
  if (known?.kind !== 'file' || known.racy || known.mode !== modeOf(stats)) return false
  const { stamp } = known
  return stamp[0] === stats.ino && stamp[1] === stats.size && stamp[2] === stats.mtimeMs && stamp[3] === stats.ctimeMs
}

/** What is at a path whose parent is known to be a real folder. */
export function readEntry(file: BytePath, { maxBytes, digest }: Reading, known?: Entry): Entry | undefined {
  const now = Date.now()
  const stats = statsOf(file)
  if (!stats) return undefined
  if (stats.isDirectory()) return { kind: 'folder', mode: modeOf(stats) }
  if (isUnchanged(known, stats)) return known
  const target = stats.isSymbolicLink() ? targetOf(file) : undefined
  if (target !== undefined) return { kind: 'link', target }

  const stamp = stampOf(stats)
  const bytes = stats.isFile() ? bytesOf(file, maxBytes) : undefined
  if (!bytes) return { kind: 'unsaved', reason: stats.size > maxBytes ? 'too_large' : 'unknown', stamp }
  const racy = [stats.mtimeMs, stats.ctimeMs].some((at) => Math.abs(now - at) <= tickOf(at))
  return { kind: 'file', mode: modeOf(stats), hash: digest(bytes), stamp, ...(racy && { racy }) }
}

/** What is at a path. Anything behind a link counts as not being there. */
export function inspect(file: BytePath, reading: Reading, known?: Entry): Entry | undefined {
  return hasRealParent(file) ? readEntry(file, reading, known) : undefined
}
