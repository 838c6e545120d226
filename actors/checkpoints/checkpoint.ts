import path from 'node:path'
import { ancestorsOf, type BytePath, childOf } from './byte-path.ts'
import { realPathOf, statsOf, targetOf } from './disk.ts'
import { type Change, type Entry, type Hash, same } from './entry.ts'
import { inspect } from './inspect.ts'
import type { Job } from './job.ts'
import { saving, scan } from './scan.ts'

/** How things stood before a tool ran. */
export interface Checkpoint {
  /** Paths that are watched whether or not they are ignored. Only `before` is known so far. */
  named: Change[]
  project?: { folder: BytePath; tree: Hash }
}

const maxLinks = 40

/** All that writing to a path may change: the file, wherever its links lead, and the folders that must be made. */
export function affectedBy(file: BytePath, linksLeft = maxLinks): BytePath[] {
  const existing = [file, ...ancestorsOf(file)].find(statsOf) ?? file
  const real = path.join(realPathOf(path.dirname(existing)) ?? path.dirname(existing), path.basename(existing))
  const rest = file.slice(existing.length)
  const target = targetOf(real)
  if (target !== undefined && linksLeft > 0)
    return [real, ...affectedBy(path.join(path.resolve(path.dirname(real), target), rest), linksLeft - 1)]
  const resolved = path.join(real, rest)
  return [resolved, ...ancestorsOf(resolved).filter((folder) => folder.length > real.length)]
}

/** Saves the named paths, sparing those that are as `known` says, and all of `folder` if there is one. */
export async function takeCheckpoint(
  job: Job,
  paths: Map<BytePath, Entry | undefined>,
  folder: BytePath | undefined,
): Promise<Checkpoint> {
  const named: Change[] = []
  for (const [file, known] of paths) {
    await job.pace()
    named.push({ path: file, before: inspect(file, saving(job), known) })
  }
  return folder ? { named, project: { folder, tree: await scan(job, folder) } } : { named }
}

/** What is different now. The new contents are put in the store too, for a redo. */
export async function changesSince(job: Job, { named, project }: Checkpoint): Promise<Change[]> {
  const changes = new Map<BytePath, Change>()
  if (project)
    await compareTrees(job, project.folder, project.tree, await scan(job, project.folder, project.tree), changes)
  for (const { path: file, before } of named) {
    await job.pace()
    const after = inspect(file, saving(job), before)
    if (!same(before, after)) changes.set(file, { path: file, before, after })
  }
  return [...changes.values()]
}

const isRepository = (entry: Entry | undefined): boolean => entry?.kind === 'ignored' && entry.isRepository === true

async function compareTrees(
  job: Job,
  folder: BytePath,
  earlier: Hash | undefined,
  later: Hash | undefined,
  changes: Map<BytePath, Change>,
): Promise<void> {
  if (earlier === later) return
  const entriesOf = (hash: Hash | undefined): Map<string, Entry> => (hash ? job.store.tree(hash).entries : new Map())
  const treeOf = (entry: Entry | undefined): Hash | undefined => (entry?.kind === 'folder' ? entry.tree : undefined)
  const [was, is] = [entriesOf(earlier), entriesOf(later)]
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    await job.pace()
    const [file, before, after] = [childOf(folder, name), was.get(name), is.get(name)]
    if (isRepository(before) && !isRepository(after)) changes.set(file, { path: file, before })
    if ((before ?? after)?.kind === 'ignored') continue
    if (!same(before, after)) changes.set(file, { path: file, before, after })
    if (before?.kind !== 'unsaved' && after?.kind !== 'unsaved')
      await compareTrees(job, file, treeOf(before), treeOf(after), changes)
  }
}
