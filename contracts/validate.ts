import type * as z from 'zod/mini'
import english from 'zod/v4/locales/en.js'
import { generalFault } from './fault.ts'

/** The value as the schema's type, or a fault that names each wrong field. */
export function validate<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const issues = schema.safeParse(value, { error: english().localeError }).error?.issues ?? []
  const problems = issues.slice(0, 3).map(({ path, message }) => (path.length ? `${path.join('.')}: ` : '') + message)
  throw generalFault('invalid', { problem: problems.join('; ') })
}
