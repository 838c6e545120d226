import * as z from 'zod/mini'
import type { Chart, InspectorBatch } from '../inspector.ts'
import type { Procedure } from '../procedure.ts'
import type { ActorStatus, Transition } from '../supervision.ts'

const oneActor = z.object({ address: z.string() })
const anyActor = z.object({ address: z.optional(z.string()) })

// Answers are never validated, so they are given as types alone, which cost nothing at start-up.
const nothing = z.void()
const typed = <Output>(): z.ZodMiniType<Output> => nothing as z.ZodMiniType as z.ZodMiniType<Output>

export const inspectorProcedures = {
  'actors.list': { input: z.object({}), output: typed<ActorStatus[]>() },
  'actors.watch': { input: z.object({}), output: nothing, event: typed<InspectorBatch>(), endless: true },
  'actors.trace': { input: anyActor, output: typed<Transition[]>() },
  'actors.chart': { input: z.object({ kind: z.string() }), output: typed<Chart | null>() },
  'actors.cancel': { input: oneActor, output: nothing },
  'actors.kill': { input: z.object({ address: z.string(), thread: z.optional(z.boolean()) }), output: nothing },
  'actors.restart': { input: oneActor, output: nothing },
  'actors.export': { input: anyActor, output: z.string() },
  'actors.asTest': { input: oneActor, output: z.string() },
} satisfies Record<string, Procedure>
