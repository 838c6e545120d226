import * as z from 'zod/mini'
import type { Procedure } from '../procedure.ts'
import { ActorStatus, Transition } from '../supervision.ts'

const address = z.string()

export const inspectorProcedures = {
  'actors.list': { input: z.object({}), output: z.array(ActorStatus) },
  'actors.trace': { input: z.object({ address: z.optional(address) }), output: z.array(Transition) },
  'actors.kill': { input: z.object({ address, thread: z.optional(z.boolean()) }), output: z.void() },
  'actors.restart': { input: z.object({ address }), output: z.void() },
} satisfies Record<string, Procedure>
