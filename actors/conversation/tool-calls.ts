import { checkpoints } from '../../contracts/checkpoint.ts'
import { connections } from '../../contracts/connection.ts'
import { Fault } from '../../contracts/fault.ts'
import type { Project } from '../../contracts/project.ts'
import type { ToolStatus, TurnEvent } from '../../contracts/turn.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { changesThings } from '../tools/catalogue.ts'
import { runTool } from '../tools/run-tool.ts'
import type { ToolHost, ToolOutcome } from '../tools/types.ts'
import type { Parts } from './parts.ts'
import type { StoredCall } from './store/journal.ts'

/** What the calls need from the turn that they belong to. */
export interface Caller extends Pick<ToolHost, 'askUser'> {
  turnId: string
  project: Project
  scope: Scope
  tell(event: TurnEvent): void
}

const mostAtOnce = 8

/** Runs the calls of one reply. Neighbours that change nothing run together; the others run one by one, in order. */
export async function runToolCalls(calls: StoredCall[], parts: Parts, caller: Caller): Promise<void> {
  for (const [index, group] of grouped(calls).entries()) {
    // A tool may finish without ever waiting, and a long list of those must not keep the thread from its other work.
    if (index > 0) await new Promise(setImmediate)
    caller.scope.signal.throwIfAborted()
    const results = await Promise.allSettled(group.map((call) => runAndRecord(call, parts, caller)))
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }
}

function grouped(calls: StoredCall[]): StoredCall[][] {
  const groups: StoredCall[][] = []
  for (const call of calls) {
    const last = groups.at(-1)
    const joins = last && last.length < mostAtOnce && ![...last, call].some(({ name }) => changesThings(name))
    if (joins) last.push(call)
    else groups.push([call])
  }
  return groups
}

/** The intent is stored before the tool runs, and the outcome after. */
async function runAndRecord(call: StoredCall, parts: Parts, caller: Caller): Promise<void> {
  const { database, journal } = parts.store
  const announce = (status: ToolStatus, result?: string): void =>
    caller.tell({ type: 'tool', id: call.id, name: call.name, status, arguments: call.arguments, result })
  const end = (outcome: ToolOutcome): void => {
    journal.endCall(call, outcome)
    announce(outcome.status, outcome.text)
  }

  if (changesThings(call.name)) database.durably(() => journal.startCall(call))
  else journal.startCall(call)
  announce('running')
  const outcome = await runTool(call, hostFor(call, parts, caller)).catch((error: unknown) => {
    if (error instanceof Fault) end({ status: 'cancelled', text: error.message })
    throw error
  })
  end(outcome)
}

function hostFor(
  call: StoredCall,
  { context, store }: Parts,
  { turnId, project, scope, tell, askUser }: Caller,
): ToolHost {
  const { ask, id: conversationId, services } = context
  const keeper = checkpoints.at(project.id)
  return {
    project,
    scope,
    askUser,
    home: services.home,
    installation: services.installation,
    progress: (text) => tell({ type: 'tool_output', id: call.id, text }),
    studio: {
      access: () => ask(connections.at(), 'resolveImages', {}),
      record(model, usage) {
        store.journal.addUsage(turnId, 'image', model, usage)
        tell({ type: 'usage', ...usage })
      },
      async keep(image) {
        const { artifacts } = await import('../../contracts/artifact.ts')
        return ask(artifacts.at(), 'add', { ...image, conversationId, callId: call.id })
      },
    },
    async checkpointed(paths, work) {
      const window = { folder: project.folder, conversationId, turnId, paths }
      const { windowId } = await ask(keeper, 'open', window, { signal: scope.signal })
      try {
        return await work()
      } finally {
        // The tool's result stands either way, and undo knows what to do with a window that was never closed.
        await ask(keeper, 'close', { windowId }).catch(() => {})
      }
    },
  }
}
