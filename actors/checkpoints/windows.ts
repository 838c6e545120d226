import path from 'node:path'
import { checkpointFault } from '../../contracts/checkpoint.ts'
import { Fault } from '../../contracts/fault.ts'
import type { Opening, Recovery } from '../../machines/checkpoints.ts'
import { type BytePath, toBytePath } from './byte-path.ts'
import { affectedBy, type Checkpoint, changesSince, takeCheckpoint } from './checkpoint.ts'
import { markDoubts } from './doubts.ts'
import { type Change, type Entry, isRepositoryChange } from './entry.ts'
import type { Job } from './job.ts'
import { isOfTool, type Window } from './ledger.ts'

/** Saves what a tool may change, and opens its window. */
export async function capture(job: Job, opening: Opening): Promise<{ windowId: number }> {
  const { folder, conversationId, turnId, paths } = opening
  const root = toBytePath(folder)
  const files = paths?.flatMap((file) => affectedBy(toBytePath(path.resolve(folder, file)))) ?? [root]
  const named = new Map(paths ? [] : writtenByFileTools(job, opening))
  for (const file of files) named.set(file, undefined)
  const checkpoint = await takeCheckpoint(job, named, paths ? undefined : root)
  const lost = paths
    ? []
    : changesSoFar(job, opening, 'command')
        .filter(isRepositoryChange)
        .map((change) => change.path)
  const intent = job.store.save({ ...checkpoint, lost })
  return { windowId: job.ledger.open(conversationId, turnId, paths ? 'files' : 'command', intent, Date.now()) }
}

function changesSoFar({ ledger, store }: Job, { conversationId, turnId }: Opening, by: Window['kind']): Change[] {
  const turn = ledger.findTurn(conversationId, turnId)
  return (turn ? ledger.windowsOf(turn.id) : []).flatMap(({ kind, outcome }) =>
    kind === by && outcome && store.has(outcome) ? store.load<Change[]>(outcome) : [],
  )
}

/** A command's checkpoint covers these too, so that an ignored file stays covered for the rest of its turn. */
function writtenByFileTools(job: Job, opening: Opening): Map<BytePath, Entry | undefined> {
  const changes = changesSoFar(job, opening, 'files')
  // A stamp spares reading a file only while the store still holds what was read.
  const isHeld = (entry: Entry | undefined): boolean => entry?.kind === 'file' && job.store.has(entry.hash)
  return new Map(changes.map(({ path: file, after }) => [file, isHeld(after) ? after : undefined]))
}

/** Closes a window whose tool has just ended. If recording fails, a later `recover` makes up for it. */
export async function record(job: Job, { windowId }: { windowId: number }): Promise<void> {
  const window = job.ledger.window(windowId)
  if (!window || window.outcome || !isOfTool(window)) return
  job.ledger.close(windowId, Date.now())
  await writeOutcome(job, window, false)
}

/** Records the windows of a conversation that nobody is going to close. */
export async function recover(job: Job, { conversationId, runningTurnId, watched }: Recovery): Promise<void> {
  const { ledger } = job
  const lost = ledger
    .unfinished(conversationId)
    .filter((window) => isOfTool(window) && ledger.turn(window.turn)?.turnId !== runningTurnId)
  for (const { id, closed, aliveAt } of lost)
    if (closed === null) ledger.close(id, watched.includes(id) ? Date.now() : aliveAt)
  for (const window of lost) {
    try {
      await writeOutcome(job, window, !watched.includes(window.id))
    } catch (error) {
      // An old turn's trouble must not stop a new turn's tools, which may be what mends it.
      const canWait = runningTurnId !== undefined && error instanceof Fault
      if (!canWait && !checkpointFault.is(error, 'missing')) throw error
    }
  }
}

async function writeOutcome(job: Job, window: Window, isLate: boolean): Promise<void> {
  const changes = await changesSince(job, job.store.load<Checkpoint>(window.intent))
  if (changes.length === 0) return job.ledger.deleteWindow(window.id)
  await markDoubts(job, window, changes, isLate)
  job.ledger.finish(window, job.store.save(changes))
}
