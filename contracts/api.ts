import type { AskOptions, EventOf, InputOf, OutputOf } from './actor.ts'
import { connections } from './connection.ts'
import { conversation, conversations } from './conversation.ts'
import { offer, type Procedure } from './procedure.ts'
import { projects } from './project.ts'
import { runProcedures } from './run.ts'
import { systemProcedures } from './system.ts'

/** Everything that the command line, the server and the page can ask for. */
export const api = {
  ...runProcedures,
  ...systemProcedures,
  ...offer('project', projects, ['list', 'add', 'open', 'update', 'remove']),
  ...offer('connection', connections, ['list', 'save', 'remove', 'setDefault', 'test', 'models']),
  ...offer('conversation', conversations, ['list']),
  ...offer(
    'conversation',
    conversation,
    ['show', 'watch', 'cancel', 'dequeue', 'answer', 'update', 'compact', 'undo', 'redo', 'delete'],
    {
      idField: 'conversationId',
      traits: { watch: { endless: true }, compact: { startsWork: true, takesAccess: true } },
    },
  ),
}

export type Api = typeof api

export function procedureNamed(name: string): Procedure | undefined {
  return Object.hasOwn(api, name) ? api[name as keyof Api] : undefined
}

/** Calls a procedure, wherever it runs. It rejects only with a `Fault`. */
export type CallApi = <Name extends keyof Api>(
  name: Name,
  input: InputOf<Api[Name]>,
  options?: AskOptions<EventOf<Api[Name]>>,
) => Promise<OutputOf<Api[Name]>>

/** The same, for code that only passes calls on. */
export type PassCall = (name: string, input: unknown, options?: AskOptions) => Promise<unknown>
