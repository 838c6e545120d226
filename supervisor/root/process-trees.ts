import fs from 'node:fs'
import path from 'node:path'
import type { ProcessTree } from '../scope.ts'
import { listProcesses, type ProcessInfo } from './process-table.ts'

/** A tree as it is kept on disk. Without `started`, its leader had ended before it was registered. */
export interface OwnedTree extends ProcessTree {
  started?: string | undefined
}

// Processes live in real time, whatever clock the actors run on.
const graceMs = 100
const giveUpMs = 2000
const pollMs = 10

/** Keeps a file for each process tree, so that the next supervisor can end what a killed one left. */
export class ProcessTrees {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  async identify(tree: ProcessTree): Promise<OwnedTree> {
    const [leader] = await listProcesses(tree.pid)
    return { ...tree, started: leader?.started }
  }

  register(tree: OwnedTree): void {
    fs.mkdirSync(this.#folder, { recursive: true })
    fs.writeFileSync(this.#fileOf(tree), JSON.stringify(tree))
  }

  /** Asks, waits out the grace period, then kills. A tree that survives even that keeps its file. */
  async end(tree: OwnedTree, leftOver = false): Promise<void> {
    const began = performance.now()
    const known = new Map<number, string>()
    for (let waited = 0; waited < giveUpMs; waited = performance.now() - began) {
      const members = membersOf(tree, await listProcesses(), known, leftOver)
      if (members.length === 0) return fs.rmSync(this.#fileOf(tree), { force: true })
      for (const { pid, started } of members) {
        if (waited >= graceMs) signal(pid, 'SIGKILL')
        else if (!known.has(pid)) signal(pid, 'SIGTERM')
        known.set(pid, started)
      }
      await new Promise((resolve) => setTimeout(resolve, pollMs))
    }
  }

  async endLeftovers(): Promise<void> {
    const names = fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder) : []
    await Promise.all(names.map((name) => this.#endLeftover(path.join(this.#folder, name))))
  }

  async #endLeftover(file: string): Promise<void> {
    let tree: OwnedTree
    try {
      tree = JSON.parse(fs.readFileSync(file, 'utf8'))
    } catch {
      return fs.rmSync(file, { force: true }) // Cut short by a crash, before its process was let go.
    }
    await this.end(tree, true)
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

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name)
  } catch {
    // It has just ended.
  }
}
