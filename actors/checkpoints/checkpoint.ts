import path from 'node:path'
import { ancestorsOf } from '../processes/paths.ts'
import type { BytePath } from './byte-path.ts'
import { compareTrees } from './compare-trees.ts'
import { realPathOf, statsOf, targetOf } from './disk.ts'
import { saving } from './draft.ts'
import { type Change, type Entry, type Hash, isRepositoryChange, same } from './entry.ts'
import { inspect } from './inspect.ts'
import type { Job } from './job.ts'
import { isDestruction, markMoves } from './lost-repositories.ts'
import { scan } from './scan.ts'

/** How things stood before a tool ran. */
export interface Checkpoint {
  /** Paths that are watched whether or not they are ignored. Only `before` is known so far. */
  named: Change[]
  project?: { folder: BytePath; tree: Hash }
  /** The repositories that the turn has already destroyed. Only in these does the use of Git count as a change. */
  lost?: BytePath[]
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
export async function changesSince(job: Job, { named, project, lost }: Checkpoint): Promise<Change[]> {
  const changes = new Map<BytePath, Change>()
  const found = project
    ? await compareTrees(job, project.folder, project.tree, await scan(job, project.folder, project.tree))
    : []
  for (const change of found)
    if (!isRepositoryChange(change) || lost?.includes(change.path) || (await isDestruction(job, change)))
      changes.set(change.path, change)
  markMoves([...changes.values()])
  for (const { path: file, before } of named) {
    await job.pace()
    const after = inspect(file, saving(job), before)
    if (!same(before, after)) changes.set(file, { path: file, before, after })
  }
  return [...changes.values()]
}
