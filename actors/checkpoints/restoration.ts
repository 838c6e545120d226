import path from 'node:path'
import { checkpointFault, type UndoReport } from '../../contracts/checkpoint.ts'
import type { Reversal } from '../../machines/checkpoints.ts'
import { ancestorsOf } from '../processes/paths.ts'
import { readable } from './byte-path.ts'
import { type Change, contentsOf, isPresent } from './entry.ts'
import type { Job } from './job.ts'
import { isOfTool, isPastRetention, type Turn, type Window } from './ledger.ts'
import { planRepositories } from './lost-repositories.ts'
import { takeBack } from './take-back.ts'
import { turnChanges } from './turn-changes.ts'

interface Choice {
  turn: Turn
  changes: Change[]
}

/** Writes down what an undo or a redo is to take back, unless an interrupted one has to be finished first. */
export async function plan(job: Job, { type, conversationId }: Reversal): Promise<void> {
  const interrupted = unfinishedRestoration(job, conversationId)
  if (interrupted && job.store.has(interrupted.intent)) return
  if (interrupted) job.ledger.deleteWindow(interrupted.id)
  const { turn, changes } = type === 'undo' ? await chooseUndo(job, conversationId) : chooseRedo(job, conversationId)
  await planRepositories(job, changes)
  // Reading checks the contents, so a damaged checkpoint is refused before any file is touched.
  for (const hash of contentsOf(changes.filter(({ leave }) => !leave))) {
    await job.pace()
    job.store.read(hash)
  }
  job.ledger.open(conversationId, turn.turnId, type, job.store.save(changes), Date.now())
}

/** Carries out what was written down. There is no report if that was not the kind of restoration now asked for. */
export async function restore(job: Job, { type, conversationId, folder }: Reversal): Promise<UndoReport | undefined> {
  const window = unfinishedRestoration(job, conversationId) as Window
  const { turnId } = job.ledger.turn(window.turn) as Turn
  const isResumed = window.closed !== null
  job.ledger.close(window.id, Date.now())
  const { done, left } = await takeBack(job, job.store.load<Change[]>(window.intent), window.id, isResumed)
  const made = done.map(({ path, before, after, movedFrom }) => ({ path, before: after, after: before, movedFrom }))
  job.ledger.finish(window, job.store.save(made))
  return window.kind === type ? report(turnId, folder, made, left) : undefined
}

function unfinishedRestoration({ ledger }: Job, conversationId: string): Window | undefined {
  return ledger.unfinished(conversationId).find((window) => !isOfTool(window))
}

async function chooseUndo(job: Job, conversationId: string): Promise<Choice> {
  const turns = job.ledger.turnsOf(conversationId)
  for (const turn of turns.filter(({ undone }) => !undone)) {
    if (turn.expired || job.ledger.windowsOf(turn.id).length > 0) refuseIfOld(job, turn)
    const changes = await turnChanges(job, turn)
    if (changes.length > 0) return { turn, changes }
  }
  throw checkpointFault(turns.some(({ undone }) => undone) ? 'allUndone' : 'nothingToUndo')
}

function chooseRedo(job: Job, conversationId: string): Choice {
  const undo = job.ledger.latestUndo(conversationId)
  const turn = job.ledger.turnsOf(conversationId).find(({ id, undone }) => (undo ? id === undo.turn : undone))
  if (turn) refuseIfOld(job, turn)
  if (!turn || !undo?.outcome) throw checkpointFault('nothingToRedo')
  return { turn, changes: job.store.load<Change[]>(undo.outcome) }
}

function refuseIfOld({ limits }: Job, turn: Turn): void {
  if (isPastRetention(turn, limits)) throw checkpointFault('expired', { days: limits.days })
}

/** Relative to the project's folder, unless it lies outside. */
export function shownPath(folder: string, change: Change): string {
  const [prefix, file] = [path.join(folder, path.sep), readable(change.path)]
  return file.startsWith(prefix) ? file.slice(prefix.length) : file
}

function report(turnId: string, folder: string, made: Change[], left: Change[]): UndoReport {
  const show = (change: Change): string => shownPath(folder, change)
  return {
    turnId,
    restored: innermost(made.filter(({ after }) => isPresent(after))).map(show),
    deleted: innermost(made.filter(({ after }) => !isPresent(after))).map(show),
    left: innermost(left).map((change) => ({ path: show(change), reason: change.leave ?? 'unknown' })),
  }
}

/** In order, and without the folders that something listed inside them stands for. A moved repository is one entry. */
export function innermost(all: Change[]): Change[] {
  const moved = new Set(all.filter(({ movedFrom }) => movedFrom).map((change) => change.path))
  const changes = all.filter((change) => !moved.has(path.dirname(change.path)))
  const folders = new Set(changes.map((change) => path.dirname(change.path)))
  for (const folder of [...folders]) for (const above of ancestorsOf(folder)) folders.add(above)
  return changes.filter((change) => !folders.has(change.path)).sort((one, other) => (one.path < other.path ? -1 : 1))
}
