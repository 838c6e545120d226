import type { Checkpoint } from './checkpoint.ts'
import { type Change, contentsOf, type Hash, isRepositoryChange, treeOf } from './entry.ts'
import type { Job } from './job.ts'
import { isOfTool, isPastRetention, type Window } from './ledger.ts'
import { dayMs } from './limits.ts'

/** The objects of the store that are still needed. */
class Marks {
  readonly hashes = new Set<Hash>()
  bytes = 0
  readonly #job: Job
  /** Apart from `hashes`, because a project's file may have the very bytes of a tree. */
  readonly #walked = new Set<Hash>()

  constructor(job: Job) {
    this.#job = job
  }

  async add(hashes: Hash[]): Promise<void> {
    for (const hash of hashes) {
      await this.#job.pace()
      if (!this.hashes.has(hash)) this.bytes += this.#job.store.sizeOf(hash) ?? 0
      this.hashes.add(hash)
    }
  }

  async addTree(hash: Hash | undefined): Promise<void> {
    if (!hash || this.#walked.has(hash) || !this.#job.store.has(hash)) return
    this.#walked.add(hash)
    const entries = [...this.#job.store.tree(hash).entries.values()]
    await this.add([hash, ...entries.flatMap((entry) => (entry.kind === 'file' ? entry.hash : []))])
    for (const entry of entries) await this.addTree(treeOf(entry))
  }

  /** All that it takes to say what the window changed and, `withContents`, to take that back. */
  async addWindow(window: Window, withContents: boolean): Promise<void> {
    const { store } = this.#job
    const hash = window.outcome ?? window.intent
    if (!store.has(hash)) return
    await this.add([hash])
    const { named, project }: Checkpoint =
      !window.outcome && isOfTool(window) ? store.load<Checkpoint>(hash) : { named: store.load<Change[]>(hash) }
    await this.addTree(project?.tree)
    for (const { before, after } of withContents ? named.filter(isRepositoryChange) : [])
      for (const end of [before, after]) await this.addTree(treeOf(end))
    if (withContents) await this.add(contentsOf(named))
  }
}

/** Prunes once a day, and whenever the store has grown by an eighth of the room that history has. */
export async function pruneIfDue(job: Job): Promise<void> {
  const { store, limits } = job
  const [prunedAt, prunedBytes] = [store.note('prunedAt'), store.note('prunedBytes') ?? 0]
  if (prunedAt === undefined) store.commit({ prunedAt: Date.now(), prunedBytes: store.bytes })
  else if (Date.now() - prunedAt > dayMs || store.bytes - prunedBytes > limits.historyBytes / 8) await prune(job)
}

export async function forget(job: Job, { conversationId }: { conversationId: string }): Promise<void> {
  if (job.ledger.turnsOf(conversationId).length === 0 && job.ledger.keptTurns().length > 0) return
  job.ledger.forget(conversationId)
  await prune(job)
}

/** Expires the turns that are too old or do not fit, and deletes all that the others do not need. */
export async function prune(job: Job): Promise<void> {
  const { ledger, store } = job
  const marks = new Marks(job)
  const kept = ledger.keptTurns().length > 0 ? await keepTurns(job, marks) : new Set()
  for (const window of ledger.allWindows().filter(({ turn }) => !kept.has(turn))) {
    await job.pace()
    if (ledger.overlapping(window).some(({ turn }) => kept.has(turn))) await marks.addWindow(window, false)
    else ledger.deleteWindow(window.id)
  }
  if (kept.size === 0) return store.destroy()

  for (let page = store.hashesAfter(''); page.length > 0; page = store.hashesAfter(page.at(-1) as Hash)) {
    await job.pace()
    store.delete(page.filter((hash) => !marks.hashes.has(hash)))
  }
  while (store.shrink()) await job.pace()
  store.commit({ prunedAt: Date.now(), prunedBytes: store.bytes })
}

/** The latest turn is kept whatever its size, and so is one whose tool is running. */
async function keepTurns({ ledger, store, limits }: Job, marks: Marks): Promise<Set<number>> {
  store.commit()
  await marks.addTree(store.note('latest'))
  const room = marks.bytes + limits.historyBytes
  const kept = new Set<number>()
  for (const turn of ledger.keptTurns()) {
    const windows = ledger.windowsOf(turn.id)
    const isRunning = windows.some(({ closed }) => closed === null)
    if (isRunning || (marks.bytes <= room && !isPastRetention(turn, limits))) {
      for (const window of windows) await marks.addWindow(window, true)
      kept.add(turn.id)
    } else ledger.expire(turn.id)
  }
  return kept
}
