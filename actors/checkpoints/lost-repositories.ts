import { ancestorsOf } from '../processes/paths.ts'
import { type BytePath, childOf } from './byte-path.ts'
import { compareTrees } from './compare-trees.ts'
import { statsOf } from './disk.ts'
import { saveDraft, saving } from './draft.ts'
import { type Change, type Entry, isRepositoryChange, type Reason, same, treeOf } from './entry.ts'
import { identityOf, isObject, isSetting } from './git-folder.ts'
import { inspect, stampOf } from './inspect.ts'
import type { Job } from './job.ts'
import { RepositoryLister } from './repository-lister.ts'
import { hashOf } from './store.ts'

/** Whether a repository has gone, or has given way to another that lacks some of its objects. Git does neither. */
export async function isDestruction(job: Job, change: Change): Promise<boolean> {
  const { path: gitFolder, before, after } = change
  if (before?.kind !== 'repository' || !before.identity) return false
  if (after?.kind !== 'repository' || !after.identity) return true
  if (!before.tree || !after.tree) return before.identity !== after.identity
  const gone = (await partsOf(job, change)).flatMap((part) => (part.after ? [] : part.path))
  if (gone.includes(childOf(childOf(gitFolder, 'objects'), 'pack'))) return true
  return before.identity !== after.identity && gone.some((file) => isObject(gitFolder, file))
}

/** Whether a repository differs in more than its settings and its index, which even `git status` writes. */
export async function hasMovedOn(job: Job, change: Change): Promise<boolean> {
  const counts = ({ path: file }: Change): boolean =>
    file !== childOf(change.path, 'index') && !isSetting(change.path, file)
  return (await partsOf(job, change)).some(counts)
}

async function partsOf(job: Job, { path: gitFolder, before, after }: Change): Promise<Change[]> {
  const asFolder = (entry: Entry | undefined): Entry | undefined =>
    entry?.kind === 'repository' ? { kind: 'folder', mode: entry.mode } : entry
  const top = { path: gitFolder, before: asFolder(before), after: asFolder(after) }
  return compareTrees(job, gitFolder, treeOf(before), treeOf(after), same(top.before, top.after) ? [] : [top])
}

/** Marks the changes that are a lost repository under another name, as after `mv .git old`. */
export function markMoves(changes: Change[]): void {
  const lost = new Map(
    changes.flatMap(({ path, before }) => (before?.kind === 'repository' ? [[before.identity, path]] : [])),
  )
  lost.delete(undefined)
  if (lost.size === 0) return
  const newFolders = changes.filter(({ before, after }) => !before && after?.kind === 'folder')
  const origins = new Map(newFolders.map(({ path }) => [path, lost.get(identityOf(path))]))
  for (const change of changes)
    change.movedFrom = [change.path, ...ancestorsOf(change.path)].map((folder) => origins.get(folder)).find(Boolean)
}

/** Gives each repository its parts or, if it has been used since, leaves it whole, and with it any copy that was moved. */
export async function planRepositories(job: Job, changes: Change[]): Promise<void> {
  const repositories = new Map(changes.filter(isRepositoryChange).map((change) => [change.path, change]))
  for (const change of repositories.values()) {
    if (change.leave) continue
    const found = await readRepository(job, change.path, change.after)
    if (await hasMovedOn(job, { path: change.path, before: change.after, after: found })) change.leave = 'changed_since'
    else change.parts = await stepsFor(job, change, found)
  }
  job.store.commit()
  for (const change of changes)
    if (change.movedFrom) change.leave ??= whyMovedStays(change, repositories.get(change.movedFrom))
}

/** A moved setting that is not the saved one is a command's. It is not deleted, so no redo writes it again. */
function whyMovedStays({ path: file, after }: Change, origin: Change | undefined): Reason | undefined {
  if (!origin || origin.leave) return origin?.leave
  const isFileOfSettings =
    after &&
    after.kind !== 'folder' &&
    [...ancestorsOf(file)].some((folder) => isSetting(folder, file) && identityOf(folder))
  return isFileOfSettings && !origin.parts?.some(({ before }) => same(before, after)) ? 'unknown' : undefined
}

async function readRepository(job: Job, gitFolder: BytePath, known: Entry | undefined): Promise<Entry | undefined> {
  const entry = inspect(gitFolder, { maxBytes: 0, digest: hashOf })
  if (entry?.kind !== 'folder') return entry
  const draft = await new RepositoryLister(job, false).list(gitFolder, treeOf(known))
  if (!draft) return { kind: 'ignored', isFolder: true }
  const tree = await saveDraft(job, draft, new Map())
  job.store.commit()
  return { ...entry, tree }
}

/** Settings change only if they are as they were left, and never to what a command wrote. The rest is as just found. */
async function stepsFor(job: Job, change: Change, found: Entry | undefined): Promise<Change[]> {
  const isOfSetting = (part: Change): boolean => isSetting(change.path, part.path)
  const settings = (await partsOf(job, change)).filter((part) => isOfSetting(part) && part.before?.kind !== 'unsaved')
  const rest = (await partsOf(job, { ...change, after: found })).filter((part) => !isOfSetting(part))
  return [
    ...settings.map((part) => ({ ...part, after: readIfUntouched(job, part) })),
    ...rest.map((part): Change => (part.before?.kind === 'unsaved' ? { ...part, leave: 'unknown' } : part)),
  ]
}

/** A command's own setting is known only by its stamp, and must be read before a step can recognise it. */
function readIfUntouched(job: Job, { path: file, after }: Change): Entry | undefined {
  const stats = statsOf(file)
  const isUntouched = after?.kind === 'unsaved' && stats && stampOf(stats).join() === after.stamp.join()
  return isUntouched ? inspect(file, saving(job)) : after
}
