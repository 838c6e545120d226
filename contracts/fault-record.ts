import * as z from 'zod/mini'
import type { FaultData } from './fault.ts'

/** The schema of a fault inside an answer or an event. */
export const FaultRecord: z.ZodMiniType<FaultData, FaultData> = z.object({
  code: z.string(),
  message: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.number()])),
  badInput: z.optional(z.boolean()),
})
