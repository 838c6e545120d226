import { checkpointFault } from '../../contracts/checkpoint.ts'
import type { FileChange, FileDiff, TurnChanges } from '../../contracts/file-changes.ts'
import { type Change, type Entry, isPresent } from './entry.ts'
import type { Job } from './job.ts'
import { isPastRetention } from './ledger.ts'
import { innermost, shownPath } from './restoration.ts'
import { turnChanges } from './turn-changes.ts'

const mostTurns = 20
const mostFiles = 500
const largestDiffedBytes = 2_000_000
const diffTimeMs = 2000

/** The latest turns of a conversation that changed files, newest first. */
export async function listChanges(job: Job, folder: string, conversationId: string): Promise<TurnChanges[]> {
  const listed: TurnChanges[] = []
  for (const turn of job.ledger.turnsOf(conversationId)) {
    if (listed.length === mostTurns || isPastRetention(turn, job.limits)) break
    const changes = innermost(await turnChanges(job, turn, 'finished'))
    if (changes.length === 0) continue
    const files = changes
      .slice(0, mostFiles)
      .map((change) => ({ path: shownPath(folder, change), kind: kindOf(change) }))
    listed.push({
      turnId: turn.turnId,
      at: turn.startedAt,
      undone: turn.undone === 1,
      files,
      more: changes.length - files.length,
    })
  }
  return listed
}

function kindOf({ before, after }: Change): FileChange['kind'] {
  return before ? (isPresent(after) ? 'changed' : 'deleted') : 'added'
}

/** What one turn did to these files, line by line. */
export async function diffFiles(
  job: Job,
  {
    folder,
    conversationId,
    turnId,
    paths,
  }: { folder: string; conversationId: string; turnId: string; paths: string[] },
): Promise<FileDiff[]> {
  const turn = job.ledger.findTurn(conversationId, turnId)
  const changes = new Map(
    (turn ? await turnChanges(job, turn, 'finished') : []).map((change) => [shownPath(folder, change), change]),
  )
  const [{ structuredPatch }, { decodeText }, { isBinary }] = await Promise.all([
    import('diff'),
    import('../tools/decode-text.ts'),
    import('../tools/text.ts'),
  ])

  function textOf(entry: Entry | undefined): string | undefined {
    if (!entry || entry.kind === 'folder') return ''
    if (entry.kind === 'link') return `${entry.target}\n`
    if (entry.kind !== 'file' || entry.stamp[1] > largestDiffedBytes) return undefined
    const text = decodeText(job.store.read(entry.hash))
    return isBinary(text) ? undefined : text
  }

  const diffs: FileDiff[] = []
  for (const path of paths) {
    await job.pace()
    const change = changes.get(path)
    if (!change) throw checkpointFault('notChanged', { path })
    const [before, after] = [textOf(change.before), textOf(change.after)]
    const options = { context: 3, timeout: diffTimeMs }
    const patch =
      before === undefined || after === undefined
        ? undefined
        : structuredPatch(path, path, before, after, '', '', options)
    diffs.push({ path, kind: kindOf(change), hunks: patch?.hunks ?? null })
  }
  return diffs
}
