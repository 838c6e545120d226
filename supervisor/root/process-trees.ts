import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod/mini'
import { storageFault } from '../../contracts/storage.ts'
import { validate } from '../../contracts/validate.ts'
import type { ProcessTree } from '../scope.ts'
import { listProcesses, type ProcessInfo } from './process-table.ts'

/** A tree as it is kept on disk. Without `started`, its leader had ended before it was registered. */
const OwnedTree = z.object({
  // To `kill`, the groups 0 and 1 mean our own and every process.
  pid: z.number().check(z.gte(2)),
  marker: z.optional(z.string().check(z.minLength(1))),
  started: z.optional(z.string()),
})
export type OwnedTree = z.infer<typeof OwnedTree>

// Processes live in real time, whatever clock the actors run on.
const graceMs = 100
const giveUpMs = 2000
const pollMs = 10

/** Keeps a file for each process tree, so that the next supervisor can end what a killed one left. */
export class ProcessTrees {
  readonly #folder: string
  #reading: Promise<ProcessInfo[]> | undefined

  constructor(folder: string) {
    this.#folder = folder
  }

  /** A tree that cannot be told from a later one cannot be kept, so it is killed. */
  async identify(tree: ProcessTree): Promise<OwnedTree> {
    const owned = validate(OwnedTree, tree)
    try {
      const [leader] = await listProcesses(owned.pid)
      return { ...owned, started: leader?.started }
    } catch (error) {
      killUnseen(owned)
      throw error
    }
  }

  register(tree: OwnedTree): void {
    try {
      fs.mkdirSync(this.#folder, { recursive: true })
      fs.writeFileSync(this.#fileOf(tree), JSON.stringify(tree))
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException
      const details = { path: this.#folder, reason: code ?? message }
      throw storageFault(code === 'ENOSPC' || code === 'EDQUOT' ? 'full' : 'unusable', details)
    }
  }

  /** Never rejects. A tree that is not seen to end keeps its file, and the next supervisor tries again. */
  async end(tree: OwnedTree): Promise<void> {
    const ended = await this.#askThenKill(tree, false).catch(() => killUnseen(tree))
    if (ended) remove(this.#fileOf(tree))
  }

  /** Never rejects: what cannot be read now is left for the next supervisor. */
  async endLeftovers(): Promise<void> {
    const names = attempt(() => fs.readdirSync(this.#folder)) ?? []
    await Promise.allSettled(names.map((name) => this.#endLeftover(path.join(this.#folder, name))))
  }

  async #endLeftover(file: string): Promise<void> {
    const text = fs.readFileSync(file, 'utf8')
    // A file that does not parse was cut short by a crash, before its process was let go.
    const tree = attempt(() => OwnedTree.parse(JSON.parse(text)))
    if (!tree || (await this.#askThenKill(tree, true))) remove(file)
  }

  /** Says whether the whole tree has gone. */
  async #askThenKill(tree: OwnedTree, leftOver: boolean): Promise<boolean> {
    const began = performance.now()
    const known = new Map<number, string>()
    for (;;) {
      const members = membersOf(tree, await this.#nextTable(), known, leftOver)
      if (members.length === 0) return true
      const waited = performance.now() - began
      const graceIsOver = known.size > 0 && waited >= graceMs
      for (const { pid, started } of members) {
        if (graceIsOver) signal(pid, 'SIGKILL')
        else if (!known.has(pid)) signal(pid, 'SIGTERM')
        known.set(pid, started)
      }
      if (graceIsOver && waited >= giveUpMs) return false
      await new Promise((resolve) => setTimeout(resolve, pollMs))
    }
  }

  /** Trees that end together share each reading of the table. */
  #nextTable(): Promise<ProcessInfo[]> {
    this.#reading ??= new Promise((resolve) => setImmediate(resolve)).then(() => {
      this.#reading = undefined
      return listProcesses()
    })
    return this.#reading
  }

  #fileOf({ pid }: OwnedTree): string {
    return path.join(this.#folder, `${pid}.json`)
  }
}

function membersOf(
  tree: OwnedTree,
  table: ProcessInfo[],
  known: Map<number, string>,
  leftOver: boolean,
): ProcessInfo[] {
  const { pid, started, marker } = tree
  const holder = table.find((info) => info.pid === pid)
  // A group outlives its leader, but after a long absence its number may have come round to a stranger.
  const groupIsOurs = holder ? holder.started === started : !leftOver
  const members = new Set(
    table.filter(
      (info) =>
        known.get(info.pid) === info.started ||
        (groupIsOurs && (info === holder || info.group === pid)) ||
        (marker !== undefined && info.carries(marker)),
    ),
  )
  const childrenOf = Map.groupBy(table, (info) => info.parent)
  for (const member of members) for (const child of childrenOf.get(member.pid) ?? []) members.add(child)
  return [...members].filter((member) => member.pid !== process.pid)
}

/** All that can be done without the process table: kill the group or, where there are no groups, the leader. */
function killUnseen({ pid }: OwnedTree): undefined {
  signal(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
}

function signal(pid: number, name: NodeJS.Signals): void {
  attempt(() => process.kill(pid, name)) // It may just have ended.
}

function remove(file: string): void {
  attempt(() => fs.rmSync(file, { force: true }))
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
