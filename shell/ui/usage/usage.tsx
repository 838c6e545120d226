import './usage.css'
import { useSignal } from '@preact/signals'
import { ChartColumn } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Spending, UsageGrouping, UsageReport } from '../../../contracts/archive.ts'
import { call } from '../api/call.ts'
import { useResource } from '../api/use-resource.ts'
import { Select } from '../design/field.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Empty, Notice } from '../design/notice.tsx'
import { Section } from '../design/view.tsx'
import { formatCost, formatCount, formatNumber } from '../language/format.ts'
import { DayChart } from './day-chart.tsx'
import { formatDay } from './days.ts'
import { t } from './texts.ts'

const ranges = ['1', '7', '30', '90', '365']
const counts = ['calls', 'inputTokens', 'cacheReadTokens', 'outputTokens'] as const
const tables = {
  model: { title: 'byModel', nameOf: (name: string) => name },
  runtime: { title: 'byRuntime', nameOf: (name: string) => (name === 'model' ? t('modelRuntime') : name) },
  day: { title: 'byDay', nameOf: formatDay },
} as const

async function fetchReports(days: number): Promise<Record<UsageGrouping, UsageReport>> {
  const by = (grouping: UsageGrouping): Promise<UsageReport> => call('archive.usage', { days, by: grouping })
  const [day, model, runtime] = await Promise.all([by('day'), by('model'), by('runtime')])
  return { day, model, runtime }
}

export function Usage(): JSX.Element {
  const range = useSignal('30')
  const reports = useResource(() => fetchReports(Number(range.value)), [range.value], 'conversations')
  const choice = (
    <div>
      <Select
        aria-label={t('range')}
        value={range.value}
        options={ranges.map((days) => [days, days === '1' ? t('today') : t('lastDays', { days })])}
        onChange={(days) => {
          range.value = days
        }}
      />
    </div>
  )
  const loaded = reports.data.value
  return (
    <>
      <Section title={t('title')} about={t('about')} action={choice}>
        <Loaded from={reports}>{({ day }) => <Overview {...day} />}</Loaded>
      </Section>
      {loaded &&
        loaded.day.total.calls > 0 &&
        (Object.keys(tables) as UsageGrouping[]).map((by) => <Table key={by} by={by} rows={loaded[by].rows} />)}
    </>
  )
}

function Overview(report: UsageReport): JSX.Element {
  const { from, to, total } = report
  if (total.calls === 0) return <Empty icon={ChartColumn} title={t('none')} />
  return (
    <>
      <dl class="card usage-totals">
        {counts.map((name) => (
          <div key={name}>
            <dt class="muted small">{t(name)}</dt>
            <dd>{formatCount(total[name])}</dd>
          </div>
        ))}
        <div>
          <dt class="muted small">{t('cost')}</dt>
          <dd>{costOf(total)}</dd>
        </div>
      </dl>
      {total.unpricedCalls > 0 && (
        <Notice tone="info">
          {t('unpriced', { unpriced: formatNumber(total.unpricedCalls), calls: formatNumber(total.calls) })}
        </Notice>
      )}
      {from !== to && <DayChart {...report} />}
    </>
  )
}

function Table({ by, rows }: { by: UsageGrouping; rows: UsageReport['rows'] }): JSX.Element {
  const { title, nameOf } = tables[by]
  return (
    <Section title={t(title)}>
      <table class="card usage-table" aria-label={t(title)}>
        <thead class="muted small">
          <tr>
            {([by, ...counts, 'cost'] as const).map((name) => (
              <th key={name} scope="col">
                {t(name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">{nameOf(row.name)}</th>
              {counts.map((name) => (
                <td key={name}>{formatNumber(row[name])}</td>
              ))}
              <td>{costOf(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  )
}

function costOf({ cost, unpricedCalls }: Spending): string {
  return cost === undefined ? t('noPrice') : `${formatCost(cost)}${unpricedCalls > 0 ? '+' : ''}`
}
