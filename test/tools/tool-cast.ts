import * as z from 'zod/mini'
import { runTool } from '../../actors/tools/run-tool.ts'
import { defineContract } from '../../contracts/actor.ts'
import { defineActor } from '../../supervisor/actor.ts'

export const caller = defineContract('caller', {
  wake: { input: z.object({}), output: z.void() },
  run: { input: z.object({ project: z.any(), command: z.string() }), output: z.any() },
})

/** The context of each caller that is awake on this thread, from which a test opens real scopes. */
export const contexts = new Map()

const actor = defineActor(caller, (context) => ({
  handlers: {
    wake: () => void contexts.set(context.id, context),
    async run({ project, command }) {
      const scope = context.openScope()
      const host = { ...context.services, project, scope, checkpointed: (_, work) => work(), progress() {} }
      const call = { id: 'call', name: 'shell', arguments: JSON.stringify({ command }) }
      return runTool(call, host).finally(() => scope.close())
    },
  },
}))

export const kinds = { caller: { load: async () => ({ default: actor }) } }
