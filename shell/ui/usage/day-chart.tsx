import type { JSX } from 'preact'
import type { Spending, UsageReport } from '../../../contracts/archive.ts'
import { formatCost, formatCount } from '../language/format.ts'
import { daysBetween, formatDay } from './days.ts'
import { t } from './texts.ts'

const measures = {
  costByDay: { of: ({ cost = 0 }: Spending) => cost, format: formatCost },
  tokensByDay: { of: (day: Spending) => day.inputTokens + day.outputTokens, format: formatCount },
}

/** A bar for each day: of its cost where every call has a price, and otherwise of its tokens. */
export function DayChart({ from, to, total, rows }: UsageReport): JSX.Element {
  const measure = total.cost && total.unpricedCalls === 0 ? 'costByDay' : 'tokensByDay'
  const { of, format } = measures[measure]
  const amounts = new Map(rows.map((row) => [row.name, of(row)]))
  const most = Math.max(...amounts.values())
  const days = daysBetween(from, to)
  return (
    <figure class="card usage-chart">
      <figcaption class="row">
        <span class="grow">{t(measure)}</span>
        <span class="muted small">{t('most', { amount: format(most) })}</span>
      </figcaption>
      <svg role="img" aria-label={t(measure)} viewBox={`0 0 ${days.length} 100`} preserveAspectRatio="none">
        {days.map((day, index) => {
          const amount = amounts.get(day) ?? 0
          const height = amount && Math.max(2, (amount / most) * 100)
          return (
            <g key={day}>
              <title>{`${formatDay(day)} · ${format(amount)}`}</title>
              <rect class="usage-day" x={index} width={1} height={100} />
              <rect class="usage-bar" x={index + 0.15} y={100 - height} width={0.7} height={height} />
            </g>
          )
        })}
      </svg>
      <div class="row muted small">
        <span class="grow">{formatDay(from)}</span>
        {formatDay(to)}
      </div>
    </figure>
  )
}
