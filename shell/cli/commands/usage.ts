import { type Command, Option } from '@commander-js/extra-typings'
import type { Spending, UsageGrouping, UsageReport } from '../../../contracts/archive.ts'
import { answer } from '../answer.ts'
import { count, jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

export function addUsage(program: Command, { call }: Session): void {
  program
    .command('usage')
    .description('show model calls, tokens and cost')
    .option('--days <n>', 'how many days, today included', count, 30)
    .addOption(
      new Option('--by <grouping>', 'what a row stands for')
        .choices(['day', 'model', 'runtime'] as const)
        .default('day' as const),
    )
    .addOption(jsonOption())
    .action(async ({ days, by, ...options }) =>
      answer(options, await call('archive.usage', { days, by }), (report) => describe(report, by)),
    )
}

function describe({ from, to, total, rows }: UsageReport, by: UsageGrouping): void {
  if (total.calls === 0) return out.line(`No model was called from ${from} to ${to}.`)
  out.table(
    [by.toUpperCase(), 'CALLS', 'IN', 'CACHED', 'OUT', 'COST'],
    [...rows, { name: 'Total', ...total }].map((row) => [
      row.name,
      row.calls,
      row.inputTokens,
      row.cacheReadTokens,
      row.outputTokens,
      costOf(row),
    ]),
  )
  if (total.unpricedCalls > 0)
    out.line(`Calls with no price, which the cost leaves out: ${total.unpricedCalls} of ${total.calls}.`)
}

function costOf({ cost, unpricedCalls }: Spending): string {
  return cost === undefined ? '-' : `$${cost.toFixed(4)}${unpricedCalls > 0 ? '+' : ''}`
}
