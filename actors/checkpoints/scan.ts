import fs from 'node:fs'
import { type BytePath, childOf } from './byte-path.ts'
import { reach, statsOf } from './disk.ts'
import type { Entry, Hash, Tree } from './entry.ts'
import { IgnoreRules } from './ignore-rules.ts'
import { isUnchanged, modeOf, type Reading, readEntry, stampOf } from './inspect.ts'
import type { Job } from './job.ts'
import { Tally } from './tally.ts'

/** A folder that has been listed, but whose new and changed files have not been read. */
interface Draft extends Tree {
  folder: BytePath
  previous: (Tree & { hash: Hash }) | undefined
  unread: string[]
  folders: { name: string; mode: number; draft: Draft }[]
}

interface Scan extends Job {
  root: BytePath
  tally: Tally
  /** Whether a name stays ignored, or not, as it was in the previous tree, whatever the rules have become. */
  keepsVerdicts: boolean
  trees: Map<Hash, Tree>
}

export function saving({ store, limits }: Job): Reading {
  return { maxBytes: limits.fileBytes, digest: (bytes) => store.put(bytes) }
}

/**
 * Saves all of a project that is not ignored, and returns its tree. Given an `earlier` tree to be compared with, it
 * covers the same files as that one did. Everything is listed before anything is read, so a refusal comes quickly.
 */
export async function scan(job: Job, root: BytePath, earlier?: Hash): Promise<Hash> {
  const state: Scan = { ...job, root, tally: new Tally(job.limits), keepsVerdicts: !!earlier, trees: new Map() }
  const draft = await list(state, root, earlier ?? job.store.note('latest'), IgnoreRules.above(root))
  const tree = draft ? await save(state, draft) : job.store.putTree({ rules: '', entries: new Map() })
  job.store.commitScan(tree, state.trees)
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
    if (name === '.git') {
      draft.entries.set(name, { kind: 'ignored', isFolder, isRepository: isFolder && !!statsOf(childOf(file, 'HEAD')) })
      continue
    }
    if (file === scan.home || (isJudged ? known.kind === 'ignored' : rules.ignores(file, isFolder))) {
      draft.entries.set(name, isJudged && known.kind === 'ignored' ? known : { kind: 'ignored', isFolder })
      continue
    }
    scan.tally.add(file, isFolder ? 0 : stats.size, folder === scan.root)
    if (isFolder) {
      const inner = await list(scan, file, known?.kind === 'folder' ? known.tree : undefined, rules)
      if (inner) draft.folders.push({ name, mode: modeOf(stats), draft: inner })
      else draft.entries.set(name, { kind: 'unsaved', reason: 'unknown', stamp: stampOf(stats) })
    } else if (isUnchanged(known, stats)) draft.entries.set(name, known)
    else draft.unread.push(name)
  }
  return draft
}

function wasFolder(entry: Entry): boolean {
  return entry.kind === 'ignored' ? entry.isFolder : entry.kind === 'folder'
}

async function save(scan: Scan, { folder, previous, rules, entries, unread, folders }: Draft): Promise<Hash> {
  const reading = saving(scan)
  for (const name of unread) {
    await scan.pace()
    const entry = readEntry(childOf(folder, name), reading)
    if (entry) entries.set(name, entry)
  }
  for (const { name, mode, draft } of folders)
    entries.set(name, { kind: 'folder', mode, tree: await save(scan, draft) })
  await scan.pace()
  const tree = { rules, entries }
  const hash = previous && isIdentical(previous, tree) ? previous.hash : scan.store.putTree(tree)
  scan.trees.set(hash, tree)
  return hash
}

function isIdentical(previous: Tree, tree: Tree): boolean {
  if (previous.rules !== tree.rules || previous.entries.size !== tree.entries.size) return false
  for (const [name, entry] of tree.entries) {
    const known = previous.entries.get(name)
    if (known !== entry && JSON.stringify(known) !== JSON.stringify(entry)) return false
  }
  return true
}
