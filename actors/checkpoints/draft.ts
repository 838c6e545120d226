import { type BytePath, childOf } from './byte-path.ts'
import type { Entry, Hash, Tree } from './entry.ts'
import { type Reading, readEntry } from './inspect.ts'
import type { Job } from './job.ts'

/** A folder that has been listed, but whose new and changed files have not been read. */
export interface Draft extends Tree {
  folder: BytePath
  previous: (Tree & { hash: Hash }) | undefined
  unread: string[]
  folders: { name: string; entry: Extract<Entry, { tree?: Hash }>; draft: Draft }[]
}

export function saving({ store, limits }: Job): Reading {
  return { maxBytes: limits.fileBytes, digest: (bytes) => store.put(bytes) }
}

/** Reads what is unread and returns the folder's tree, which joins `trees` with all those below it. */
export async function saveDraft(job: Job, draft: Draft, trees: Map<Hash, Tree>): Promise<Hash> {
  const { folder, previous, rules, entries } = draft
  const reading = saving(job)
  for (const name of draft.unread) {
    await job.pace()
    const entry = readEntry(childOf(folder, name), reading)
    if (entry) entries.set(name, entry)
  }
  for (const { name, entry, draft: inner } of draft.folders)
    entries.set(name, { ...entry, tree: await saveDraft(job, inner, trees) })
  await job.pace()
  const tree = { rules, entries }
  const hash = previous && isIdentical(previous, tree) ? previous.hash : job.store.putTree(tree)
  trees.set(hash, tree)
  return hash
}

function isIdentical(previous: Tree, tree: Tree): boolean {
  if (previous.rules !== tree.rules || previous.entries.size !== tree.entries.size) return false
  if (previous.entries === tree.entries) return true
  for (const [name, entry] of tree.entries) {
    const known = previous.entries.get(name)
    if (known !== entry && JSON.stringify(known) !== JSON.stringify(entry)) return false
  }
  return true
}
