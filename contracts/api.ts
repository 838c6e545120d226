import type { AskOptions, EventOf, InputOf, OutputOf } from './actor.ts'
import { artifactProcedures } from './api/artifacts.ts'
import { changeProcedures } from './api/changes.ts'
import { checkpointProcedures } from './api/checkpoints.ts'
import { connectionProcedures } from './api/connections.ts'
import { conversationProcedures } from './api/conversations.ts'
import { dataProcedures } from './api/data.ts'
import { inspectorProcedures } from './api/inspector.ts'
import { projectProcedures } from './api/projects.ts'
import { settingsProcedures } from './api/settings.ts'
import type { Procedure } from './procedure.ts'
import { runProcedures } from './run.ts'
import { systemProcedures } from './system.ts'

/** Everything that the command line, the server and the page can ask for. */
export const api = {
  ...runProcedures,
  ...systemProcedures,
  ...artifactProcedures,
  ...changeProcedures,
  ...checkpointProcedures,
  ...connectionProcedures,
  ...conversationProcedures,
  ...dataProcedures,
  ...inspectorProcedures,
  ...projectProcedures,
  ...settingsProcedures,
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
