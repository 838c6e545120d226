import fs, { type Stats } from 'node:fs'
import { type BytePath, childOf } from './byte-path.ts'
import { reach, statsOf, tickOf } from './disk.ts'
import type { Draft } from './draft.ts'
import { type Entry, type Hash, same, treeOf } from './entry.ts'
import { holdsLooseObjects, isSetting } from './git-folder.ts'
import { isUnchanged, modeOf, readEntry, stampOf } from './inspect.ts'
import type { Job } from './job.ts'
import { hashOf } from './store.ts'

/** Lists `.git` folders for one scan, for as long as they fit in the room that they share. */
export class RepositoryLister {
  readonly #job: Job
  readonly #isAfterCommand: boolean
  #used = { files: 0, bytes: 0 }

  constructor(job: Job, isAfterCommand: boolean) {
    this.#job = job
    this.#isAfterCommand = isAfterCommand
  }

  /** Undefined if it does not fit, or cannot all be listed. */
  async list(gitFolder: BytePath, previous: Hash | undefined): Promise<Draft | undefined> {
    const used = { ...this.#used }
    const draft = await this.#listFolder(gitFolder, gitFolder, previous)
    if (!draft) this.#used = used
    return draft
  }

  async #listFolder(gitFolder: BytePath, folder: BytePath, hash: Hash | undefined): Promise<Draft | undefined> {
    const previous = hash ? { ...this.#job.store.tree(hash), hash } : undefined
    const rules = holdsLooseObjects(gitFolder, folder) ? settledStampOf(folder) : ''
    const draft: Draft = { folder, previous, rules, entries: new Map(), unread: [], folders: [] }
    if (rules && previous?.rules === rules) {
      for (const entry of previous.entries.values()) if (!this.#fits('stamp' in entry ? entry.stamp[1] : 0)) return
      return { ...draft, entries: previous.entries }
    }
    const names = reach(folder, (bytes) => fs.readdirSync(bytes, 'latin1'))
    // A lock that came back without its owner would stop Git.
    for (const name of names?.filter((name) => !name.endsWith('.lock')) ?? []) {
      await this.#job.pace()
      const [file, known] = [childOf(folder, name), previous?.entries.get(name)]
      const stats = statsOf(file)
      if (!stats) continue
      if (!this.#fits(stats.isFile() ? stats.size : 0)) return undefined
      if (stats.isDirectory()) {
        const inner = await this.#listFolder(gitFolder, file, treeOf(known))
        if (!inner) return undefined
        draft.folders.push({ name, entry: { kind: 'folder', mode: modeOf(stats) }, draft: inner })
      } else if (isUnchanged(known, stats)) draft.entries.set(name, known)
      else if (isSetting(gitFolder, file) && this.#isByCommand(file, stats, known))
        draft.entries.set(name, unsaved(stats))
      else draft.unread.push(name)
    }
    return names && draft
  }

  #fits(size: number): boolean {
    const { fileBytes, repositoryFiles, repositoryBytes } = this.#job.limits
    this.#used.files += 1
    this.#used.bytes += size
    return size <= fileBytes && this.#used.files <= repositoryFiles && this.#used.bytes <= repositoryBytes
  }

  /** A setting that a command wrote stays unsaved, so that nothing can write it again, until the user changes it. */
  #isByCommand(file: BytePath, stats: Stats, known: Entry | undefined): boolean {
    if (!this.#isAfterCommand) return same(known, unsaved(stats))
    return known?.kind === 'unsaved' || !same(known, readEntry(file, { maxBytes: stats.size, digest: hashOf }))
  }
}

const unsaved = (stats: Stats): Entry => ({ kind: 'unsaved', reason: 'unknown', stamp: stampOf(stats) })

/** Empty if the folder changed so lately that another change might leave its stamp the same. */
function settledStampOf(folder: BytePath): string {
  const stats = statsOf(folder)
  return stats && Date.now() - stats.ctimeMs > tickOf(stats.ctimeMs) ? stampOf(stats).join() : ''
}
