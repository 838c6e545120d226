import { type BytePath, childOf } from './byte-path.ts'
import { type Change, type Entry, type Hash, isRepositoryChange, same, treeOf } from './entry.ts'
import type { Job } from './job.ts'

/** Adds what differs between two trees of a folder to `changes`. A repository is one change, whatever happened in it. */
export async function compareTrees(
  job: Job,
  folder: BytePath,
  earlier: Hash | undefined,
  later: Hash | undefined,
  changes: Change[] = [],
): Promise<Change[]> {
  if (earlier === later) return changes
  const entriesOf = (hash: Hash | undefined): Map<string, Entry> => (hash ? job.store.tree(hash).entries : new Map())
  const [was, is] = [entriesOf(earlier), entriesOf(later)]
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    await job.pace()
    const [before, after] = [was.get(name), is.get(name)]
    const change = { path: childOf(folder, name), before, after }
    if ((before ?? after)?.kind === 'ignored') continue
    if (!same(before, after)) changes.push(change)
    if (before?.kind !== 'unsaved' && after?.kind !== 'unsaved' && !isRepositoryChange(change))
      await compareTrees(job, change.path, treeOf(before), treeOf(after), changes)
  }
  return changes
}
