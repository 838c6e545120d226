import * as z from 'zod/mini'
import { FaultRecord } from './fault-record.ts'

/** How well this machine confines commands. With `none` they are refused. */
export const Confinement = z.object({
  level: z.enum(['full', 'partial', 'none']),
  mechanism: z.optional(z.enum(['bubblewrap', 'landlock', 'seatbelt', 'restricted-token'])),
  /** What is not confined, and what would confine it; each is worded like a fault. */
  gaps: z.array(FaultRecord),
})
export type Confinement = z.infer<typeof Confinement>
