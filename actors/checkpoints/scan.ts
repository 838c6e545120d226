import fs from 'node:fs'
import { type BytePath, childOf } from './byte-path.ts'
import { reach, statsOf } from './disk.ts'
import { type Draft, saveDraft } from './draft.ts'
import { type Entry, type Hash, type Tree, treeOf } from './entry.ts'
import { identityOf } from './git-folder.ts'
import { IgnoreRules } from './ignore-rules.ts'
import { isUnchanged, modeOf, stampOf } from './inspect.ts'
import type { Job } from './job.ts'
import { RepositoryLister } from './repository-lister.ts'
import { Tally } from './tally.ts'

interface Scan extends Job {
  root: BytePath
  tally: Tally
  /** Whether a name stays ignored, or not, as it was in the previous tree, whatever the rules have become. */
  keepsVerdicts: boolean
  repositories: RepositoryLister
}

/**
 * Saves all of a project that is not ignored, and returns its tree. Given an `earlier` tree to be compared with, it
 * covers the same files as that one did. Everything is listed before anything is read, so a refusal comes quickly.
 */
export async function scan(job: Job, root: BytePath, earlier?: Hash): Promise<Hash> {
  const repositories = new RepositoryLister(job, !!earlier)
  const trees = new Map<Hash, Tree>()
  const state: Scan = { ...job, root, tally: new Tally(job.limits), keepsVerdicts: !!earlier, repositories }
  const draft = await list(state, root, earlier ?? job.store.note('latest'), IgnoreRules.above(root))
  const tree = draft ? await saveDraft(job, draft, trees) : job.store.putTree({ rules: '', entries: new Map() })
  job.store.commitScan(tree, trees)
  return tree
}

/** Undefined if the folder cannot be read. */
async function list(
  scan: Scan,
  folder: BytePath,
  hash: Hash | undefined,
  outer: IgnoreRules,
): Promise<Draft | undefined> {
  const names = reach(folder, (bytes) => fs.readdirSync(bytes, 'latin1'))
  if (!names) return undefined
  const previous = hash ? { ...scan.store.tree(hash), hash } : undefined
  const rules = outer.enter(folder, names)
  const sameRules = previous?.rules === rules.fingerprint
  const isMixed = scan.keepsVerdicts && previous && !sameRules
  const draft: Draft = {
    folder,
    previous,
    rules: isMixed ? '' : rules.fingerprint,
    entries: new Map(),
    unread: [],
    folders: [],
  }

  for (const name of names) {
    await scan.pace()
    const file = childOf(folder, name)
    const stats = statsOf(file)
    // A folder that can be listed but not entered would otherwise look emptied.
    if (!stats && !statsOf(childOf(folder, '.'))) return undefined
    if (!stats) continue
    const known = previous?.entries.get(name)
    const isFolder = stats.isDirectory()
    const isJudged = known && (sameRules || scan.keepsVerdicts) && wasFolder(known) === isFolder
    if (name === '.git' && isFolder) {
      const entry = { kind: 'repository', mode: modeOf(stats), identity: identityOf(file) } as const
      const inner = await scan.repositories.list(file, treeOf(known))
      if (inner) draft.folders.push({ name, entry, draft: inner })
      else draft.entries.set(name, entry)
      continue
    }
    if (
      name === '.git' ||
      file === scan.home ||
      (isJudged ? known.kind === 'ignored' : rules.ignores(file, isFolder))
    ) {
      draft.entries.set(name, isJudged && known.kind === 'ignored' ? known : { kind: 'ignored', isFolder })
      continue
    }
    scan.tally.add(file, isFolder ? 0 : stats.size, folder === scan.root)
    if (isFolder) {
      const inner = await list(scan, file, treeOf(known), rules)
      if (inner) draft.folders.push({ name, entry: { kind: 'folder', mode: modeOf(stats) }, draft: inner })
      else draft.entries.set(name, { kind: 'unsaved', reason: 'unknown', stamp: stampOf(stats) })
    } else if (isUnchanged(known, stats)) draft.entries.set(name, known)
    else draft.unread.push(name)
  }
  return draft
}

function wasFolder(entry: Entry): boolean {
  return entry.kind === 'ignored' ? entry.isFolder : entry.kind === 'folder' || entry.kind === 'repository'
}
