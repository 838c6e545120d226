import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { defineFaults } from './fault.ts'
import { Id } from './id.ts'
import { Usage } from './model.ts'

/** `before`, `match` and `after` are consecutive pieces of plain text, on one line. */
export const SearchHit = z.object({
  conversationId: Id,
  title: z.string(),
  archived: z.boolean(),
  /** Null for a hit in the title, as `role` is. */
  turnId: z.nullable(Id),
  role: z.nullable(z.enum(['user', 'assistant'])),
  before: z.string(),
  match: z.string(),
  after: z.string(),
  at: z.number(),
})
export type SearchHit = z.infer<typeof SearchHit>

export const ExportFormat = z.enum(['markdown', 'json'])
export type ExportFormat = z.infer<typeof ExportFormat>

export const UsageGrouping = z.enum(['day', 'model', 'runtime'])
export type UsageGrouping = z.infer<typeof UsageGrouping>

/** `cost` is that of the calls with a price, and absent if none has one. */
export const Spending = z.extend(Usage, { calls: z.number(), unpricedCalls: z.number() })
export type Spending = z.infer<typeof Spending>

export const UsageReport = z.object({
  /** The first and the last day, as `2026-03-01`. */
  from: z.string(),
  to: z.string(),
  total: Spending,
  /** Only those with calls: days from the latest back, and anything else from the dearest down. */
  rows: z.array(z.extend(Spending, { name: z.string() })),
})
export type UsageReport = z.infer<typeof UsageReport>

const upTo = (most: number): z.ZodMiniNumberFormat => z.int().check(z.gte(1), z.lte(most))

/** Reads across all conversations, on a thread that hosts none. */
export const archive = defineContract('archive', {
  /** Titles first, then messages from the newest back. An empty query finds nothing, but readies the index. */
  search: {
    input: z.object({ query: z.string().check(z.maxLength(1000)), limit: z.optional(upTo(200)) }),
    output: z.array(SearchHit),
  },
  /** Wipes deleted text from the search index now, instead of at the next search. */
  tidy: { input: z.object({}), output: z.void() },
  export: {
    input: z.object({ conversationId: Id, format: ExportFormat }),
    output: z.object({ name: z.string(), text: z.string() }),
  },
  /** The last `days` days, today included, in the time zone of this machine. */
  usage: {
    input: z.object({ days: upTo(3660), by: UsageGrouping }),
    output: UsageReport,
  },
})

export const archiveFault = defineFaults('archive', {
  fileExists: {
    en: '{path} already exists; name another file, or add --force to replace it.',
    zh: '{path} 已存在；请换一个文件名，或加上 --force 以覆盖。',
    badInput: true,
  },
})
