import type * as z from 'zod/mini'
import { validate } from '../../contracts/validate.ts'
import type { Scope } from '../../supervisor/scope.ts'
import type { ToolResult } from '../model/types.ts'
import type { ToolHost } from './types.ts'

/** The most of one result that a model is given. */
export const mostResultCharacters = 40_000

/** The most of a longer result that is saved for paging. */
export const mostSavedCharacters = 10_000_000

const usualTimeMs = 60_000

/** A call whose arguments are valid. */
export interface PreparedCall {
  /** Absent if only the turn's own time bounds it. */
  timeMs: number | undefined
  run(host: ToolHost, scope: Scope): Promise<ToolResult>
}

export interface Tool {
  input: z.ZodMiniType
  /** Throws a `Fault` that names the wrong fields. */
  prepare(parameters: unknown): PreparedCall
}

interface ToolParts<Input> {
  input: z.ZodMiniType<Input>
  timeMs?(input: Input): number | undefined
  /** It fails by throwing a `Fault`, or with a failed result if it has output to show. It stops when the scope does. */
  run(input: Input, host: ToolHost, scope: Scope): Promise<string | ToolResult>
}

export function defineTool<Input>({ input, timeMs = () => usualTimeMs, run }: ToolParts<Input>): Tool {
  return {
    input,
    prepare(parameters) {
      const valid = validate(input, parameters)
      return {
        timeMs: timeMs(valid),
        async run(host, scope) {
          const result = await run(valid, host, scope)
          return typeof result === 'string' ? { text: result, failed: false } : result
        },
      }
    },
  }
}
