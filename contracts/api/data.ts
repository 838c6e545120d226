import * as z from 'zod/mini'
import type { BackedUp, Cleared, Progress, Restored } from '../data.ts'
import type { Procedure } from '../procedure.ts'

const file = z.string()
const flag = z.optional(z.boolean())

// Answers are never validated, so only their types matter.
const nothing = z.void()
const unchecked: z.ZodMiniType = nothing

export const dataProcedures = {
  /** A path for a new backup. */
  'data.suggest': { input: z.object({}), output: file },
  /** `file` may be a folder, in which the backup is named by the time. */
  'data.backup': {
    startsWork: true,
    input: z.object({ file, overwrite: flag }),
    output: nothing,
    event: unchecked as z.ZodMiniType<Progress | BackedUp>,
  },
  'data.restore': {
    startsWork: true,
    input: z.object({ file }),
    output: nothing,
    event: unchecked as z.ZodMiniType<Progress | Restored>,
  },
  'data.clear': { startsWork: true, input: z.object({ workspace: flag }), output: unchecked as z.ZodMiniType<Cleared> },
} satisfies Record<string, Procedure>
