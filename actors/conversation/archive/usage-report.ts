import type { Spending, UsageGrouping, UsageReport } from '../../../contracts/archive.ts'
import { addUsage } from '../../../contracts/usage.ts'
import type { Database } from '../../database/database.ts'

type Row = Omit<Spending, 'cost'> & { key: string | number; cost: number | null }

/** In every time zone, a day starts on a quarter of an hour. */
const quarterMs = 15 * 60 * 1000

const keys: Record<UsageGrouping, string> = {
  day: `at / ${quarterMs} * ${quarterMs}`,
  model: 'model',
  // The only runtime there is.
  runtime: "'model'",
}

const nothing: Spending = {
  calls: 0,
  unpricedCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
}

export function usageReport(database: Database, now: number, days: number, by: UsageGrouping): UsageReport {
  const today = new Date(now)
  const midnight = (daysAhead: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() + daysAhead).getTime()
  const groups = database.all<Row>(
    `SELECT ${keys[by]} AS key, count(*) AS calls, sum(cost IS NULL) AS unpricedCalls, sum(cost) AS cost,
       sum(input_tokens) AS inputTokens, sum(output_tokens) AS outputTokens,
       sum(cache_read_tokens) AS cacheReadTokens, sum(cache_write_tokens) AS cacheWriteTokens
     FROM model_calls WHERE at >= ? AND at < ? GROUP BY key`,
    midnight(1 - days),
    midnight(1),
  )
  const named = Map.groupBy(groups, ({ key }) => (typeof key === 'number' ? dayOf(key) : key))
  const rows = [...named].map(([name, parts]) => ({ name, ...sum(parts) }))
  if (by === 'day') rows.sort((a, b) => b.name.localeCompare(a.name))
  else rows.sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.calls - a.calls)
  return { from: dayOf(midnight(1 - days)), to: dayOf(now), total: sum(groups), rows }
}

function sum(rows: Row[]): Spending {
  return rows.reduce(
    (total, row) => ({
      calls: total.calls + row.calls,
      unpricedCalls: total.unpricedCalls + row.unpricedCalls,
      ...addUsage(total, { ...row, cost: row.cost ?? undefined }),
    }),
    nothing,
  )
}

function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}
