import type { Stats } from 'node:fs'
import { statsOf, tickOf } from './disk.ts'
import { type Change, isPresent } from './entry.ts'
import type { Job } from './job.ts'
import type { Window } from './ledger.ts'

/**
 * Marks the changes that an undo could not take back without risk to someone else's work. A window `isLate` if it is
 * recorded some time after its tool ended. Deletions are never in doubt: bringing a file back overwrites nothing.
 */
export async function markDoubts(job: Job, window: Window, changes: Change[], isLate: boolean): Promise<void> {
  const turnStartedAt = job.ledger.turn(window.turn)?.startedAt ?? window.openedAt
  const savedInodes = new Set(changes.map(({ before }) => (before?.kind === 'file' ? before.stamp[0] : undefined)))
  for (const change of changes) {
    await job.pace()
    const stats = isPresent(change.after) && statsOf(change.path)
    if (!stats) continue
    const isMovedIn = !change.movedFrom && isOnlyCopyFromBefore(stats, turnStartedAt) && !savedInodes.has(stats.ino)
    if (isMovedIn || (isLate && !changedDuring(stats, window))) change.leave = 'unknown'
  }
}

function changedDuring({ ctimeMs }: Stats, { openedAt, aliveAt }: Window): boolean {
  return ctimeMs + tickOf(ctimeMs) >= openedAt && ctimeMs + tickOf(ctimeMs) <= aliveAt
}

/** As after `mv .env settings`. Other systems give copies and unpacked files an old birth time too. */
function isOnlyCopyFromBefore(stats: Stats, time: number): boolean {
  if (process.platform !== 'linux' || !stats.isFile() || stats.nlink > 1) return false
  return stats.birthtimeMs > 0 && stats.birthtimeMs + tickOf(stats.birthtimeMs) < time
}
