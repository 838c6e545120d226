import type { BytePath } from './byte-path.ts'
import { type Checkpoint, changesSince } from './checkpoint.ts'
import { type Change, type Entry, isRepositoryChange, type Reason, same } from './entry.ts'
import type { Job } from './job.ts'
import { isOfTool, type Turn, type Window } from './ledger.ts'
import { hasMovedOn, isDestruction } from './lost-repositories.ts'

/** A path's change over several windows, from the first to open to the last to close. */
interface Span {
  change: Change
  opened: number
  closed: number
}

/**
 * What a turn's tools changed, all told, with a reason on each change that is not the turn's alone. Counting
 * only `finished` windows looks at no file and writes nothing, so it can be done beside any other job.
 */
export async function turnChanges(job: Job, turn: Turn, counting: 'all' | 'finished' = 'all'): Promise<Change[]> {
  const counts = (window: Window): boolean => counting === 'all' || window.outcome !== null
  const spans = new Map<BytePath, Span>()
  const pathsOfOthers = new Map<number, Set<BytePath>>()
  for (const window of job.ledger.windowsOf(turn.id).filter(isOfTool).filter(counts)) {
    const rivals: Set<BytePath>[] = []
    for (const other of job.ledger.overlapping(window).filter(counts)) {
      const paths = pathsOfOthers.get(other.id) ?? new Set((await changesOf(job, other)).map(({ path }) => path))
      pathsOfOthers.set(other.id, paths)
      rivals.push(paths)
    }
    for (const change of await changesOf(job, window)) {
      await job.pace()
      // A window without an outcome could not be recorded, so nothing says when its changes were made.
      if (!window.outcome) change.leave = 'unknown'
      if (rivals.some((paths) => paths.has(change.path))) change.leave = 'other_turn'
      const span = { change, opened: window.opened, closed: window.closed ?? Number.POSITIVE_INFINITY }
      const earlier = spans.get(change.path)
      spans.set(change.path, earlier ? await join(job, earlier, span) : span)
    }
  }
  for (const [file, { change }] of spans)
    if (isRepositoryChange(change) && !(await isDestruction(job, change))) spans.delete(file)
  return [...spans.values()]
    .map(({ change }) => ({ ...change, leave: whyUnsaved(change.before) ?? whyUnsaved(change.after) ?? change.leave }))
    .filter(({ before, after }) => !same(before, after))
}

/** What a window changed or, if it is not over, may have changed so far. */
async function changesOf(job: Job, window: Window): Promise<Change[]> {
  if (window.outcome || !isOfTool(window)) return job.store.load<Change[]>(window.outcome ?? window.intent)
  return changesSince(job, job.store.load<Checkpoint>(window.intent))
}

async function join(job: Job, earlier: Span, later: Span): Promise<Span> {
  const first = earlier.opened < later.opened ? earlier : later
  const gap = { path: later.change.path, before: earlier.change.after, after: later.change.before }
  const changedBetween =
    earlier.closed < later.opened &&
    (isRepositoryChange(gap) ? await hasMovedOn(job, gap) : !same(gap.before, gap.after))
  const leave = earlier.change.leave ?? later.change.leave ?? (changedBetween ? 'changed_since' : undefined)
  return {
    change: { ...earlier.change, after: later.change.after, before: first.change.before, leave },
    opened: first.opened,
    closed: later.closed,
  }
}

function whyUnsaved(entry: Entry | undefined): Reason | undefined {
  if (entry?.kind === 'ignored' || (entry?.kind === 'repository' && !entry.tree)) return 'not_saved'
  return entry?.kind === 'unsaved' ? entry.reason : undefined
}
