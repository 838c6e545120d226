import { checkpoints, type UndoReport } from '../../contracts/checkpoint.ts'
import { conversationFault } from '../../contracts/conversation.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { projects } from '../../contracts/project.ts'
import { compact } from './compaction.ts'
import { MeteredModel } from './metered-model.ts'
import { chooseLimits, chooseModel, type Parts } from './parts.ts'

const mostPathsNamed = 50

/** Paths as a note to the model lists them. */
export function namePaths(paths: string[]): string {
  return [...paths.slice(0, mostPathsNamed), ...(paths.length > mostPathsNamed ? ['and others'] : [])].join(', ')
}

/** Summarises the whole history, because the user asked. */
export async function compactAll(
  { context, store }: Parts,
  brought: ModelAccess | undefined,
  signal: AbortSignal,
): Promise<{ tokensBefore: number; tokensAfter: number }> {
  const scope = context.openScope({ priority: 'interactive', limits: chooseLimits(store) })
  signal.addEventListener('abort', () => scope.cancel('cancelled'))
  try {
    await scope.opened
    const access = await chooseModel(context, store.records.get(context.id), brought)
    const model = new MeteredModel(access, scope, (purpose, usage) =>
      store.journal.addUsage(null, purpose, access.model, usage),
    )
    const plan = { keepTokens: 0, windowTokens: model.contextWindow, signal: scope.signal }
    const sizes = await compact(store.readHistory(), store.journal, model, plan)
    if (!sizes) throw conversationFault('nothingToCompact')
    return sizes
  } finally {
    await scope.close()
  }
}

/** Undoes or redoes a turn's file changes, and leaves a note so that the model does not work from stale knowledge. */
export async function revert({ context, store }: Parts, direction: 'undo' | 'redo'): Promise<UndoReport> {
  const { ask, id: conversationId } = context
  const { id, folder } = await ask(projects.at(), 'enter', { id: store.records.get(conversationId).projectId })
  const report = await ask(checkpoints.at(id), direction, { folder, conversationId })
  const named = namePaths([...report.restored, ...report.deleted])
  const what = direction === 'undo' ? 'took back your earlier changes' : 'put back your earlier changes'
  store.journal.markUndone(report.turnId, direction === 'undo', `[The user ${what} to: ${named || 'no file'}]`)
  return report
}
