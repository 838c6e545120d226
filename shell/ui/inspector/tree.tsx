import { useSignal } from '@preact/signals'
import {
  ChevronDown,
  ChevronRight,
  Coins,
  Inbox,
  type LucideIcon,
  Moon,
  RotateCw,
  SearchX,
  Terminal,
} from 'lucide-preact'
import type { JSX } from 'preact'
import type { ActorStatus } from '../../../contracts/supervision.ts'
import { Badge, Empty } from '../design/notice.tsx'
import { formatCount, formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { ActorName, titleOf } from './actor-name.tsx'
import { budgetOf, healthOf, holdingWords } from './holdings.ts'
import { shortState } from './naming.ts'
import type { System } from './use-system.ts'
import { Windowed } from './windowed.tsx'

const t = defineTexts({
  tree: ['Supervision tree', '监督树'],
  filter: ['Filter by name or state', '按名称或状态筛选'],
  thread: ['Thread {id}', '线程 {id}'],
  shared: ['shared', '共享'],
  dedicated: ['only for {kind}', '专用于 {kind}'],
  noThread: ['Not running', '未运行'],
  noMatch: ['No actor matches', '没有匹配的 actor'],
  allAsleep: ['Every actor is asleep', '所有 actor 都在休眠'],
})

type Row = { key: string; thread: string } & ({ actor: ActorStatus } | { title: string; note: string; count: number })

function rowsOf({ actors, threads }: System, filter: string, folded: string[]): Row[] {
  const wanted = filter.trim().toLowerCase()
  const matches = ({ address, state }: ActorStatus): boolean =>
    !wanted || `${address} ${titleOf(address)} ${state}`.toLowerCase().includes(wanted)
  const byThread = Map.groupBy([...actors.values()].filter(matches), ({ thread }) => thread)
  return [{ id: null, kind: null }, ...threads].flatMap(({ id, kind }): Row[] => {
    const members = byThread.get(id) ?? []
    if (members.length === 0) return []
    const thread = `thread ${id}`
    const heading =
      id === null
        ? { title: t('noThread'), note: '' }
        : { title: t('thread', { id }), note: kind ? t('dedicated', { kind }) : t('shared') }
    return [
      { key: thread, thread, count: members.length, ...heading },
      ...(folded.includes(thread) ? [] : members.map((actor) => ({ key: actor.address, thread, actor }))),
    ]
  })
}

interface TreeProps {
  system: System
  selected: string | undefined
  onSelect(address: string): void
}

/** The awake actors under their threads, with those that wait for a restart or are parked on top. */
export function Tree({ system, selected, onSelect }: TreeProps): JSX.Element {
  const filter = useSignal('')
  const folded = useSignal<string[]>([])
  /** A thread's row that has the keys, for as long as the selection stays as it was. */
  const heading = useSignal<{ key: string; selected: string | undefined }>()
  const rows = rowsOf(system, filter.value, folded.value)
  const cursor = heading.value && heading.value.selected === selected ? heading.value.key : selected
  const current = rows.findIndex(({ key }) => key === cursor)

  function moveTo(row: Row): void {
    heading.value = 'actor' in row ? undefined : { key: row.key, selected }
    if ('actor' in row) onSelect(row.key)
  }

  function fold(thread: string, shut = !folded.value.includes(thread)): void {
    folded.value = [...folded.value.filter((other) => other !== thread), ...(shut ? [thread] : [])]
    heading.value = { key: thread, selected }
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const row = rows[current]
    if (row && (key === 'ArrowLeft' || (key === 'ArrowRight' && !('actor' in row))))
      fold(row.thread, key === 'ArrowLeft')
  }

  function draw(row: Row, id: string, index: number): JSX.Element {
    const isActor = 'actor' in row
    const isOpen = !folded.value.includes(row.thread)
    const Chevron = isOpen ? ChevronDown : ChevronRight
    const item = {
      role: 'treeitem',
      'aria-level': isActor ? 2 : 1,
      'aria-selected': row.key === selected,
      'aria-expanded': isActor ? undefined : isOpen,
      onClick: () => (isActor ? moveTo(row) : fold(row.thread)),
    } as const
    return (
      <div key={row.key} id={id} class="tree-row" data-current={index === current} {...item}>
        {isActor ? (
          <Actor actor={row.actor} />
        ) : (
          <>
            <Chevron size={14} />
            <b>{row.title}</b>
            <span class="grow clipped muted">{row.note}</span>
            <Badge>{formatNumber(row.count)}</Badge>
          </>
        )}
      </div>
    )
  }

  const onInput = (event: { currentTarget: HTMLInputElement }): void => {
    filter.value = event.currentTarget.value
  }
  return (
    <section class="inspector-tree" aria-label={t('tree')}>
      <input class="control" type="search" aria-label={t('filter')} placeholder={t('filter')} onInput={onInput} />
      {rows.length === 0 ? (
        <Empty icon={filter.value ? SearchX : Moon} title={t(filter.value ? 'noMatch' : 'allAsleep')} />
      ) : (
        <Windowed
          label={t('tree')}
          role="tree"
          rows={rows}
          rowHeight={38}
          current={current}
          revealOn={cursor}
          onMove={moveTo}
          onKeyDown={onKeyDown}
        >
          {draw}
        </Windowed>
      )}
    </section>
  )
}

function Actor({ actor }: { actor: ActorStatus }): JSX.Element {
  const budget = budgetOf(actor).map((entry) => entry.join(' '))
  return (
    <>
      <span class="actor-dot" data-health={healthOf(actor)} />
      <div class="grow two-lines">
        <ActorName address={actor.address} />
        <div class="row muted">
          <span class="grow clipped" title={actor.state}>
            {shortState(actor.state)}
          </span>
          <Count icon={Coins} label={`${holdingWords('budget')}: ${budget.join(', ')}`} value={actor.spent.tokens} />
          <Count icon={Terminal} label={holdingWords('processes')} value={actor.processes.length} />
          <Count icon={RotateCw} label={holdingWords('restarts')} value={actor.restarts} />
          <Count icon={Inbox} label={holdingWords('mailbox')} value={actor.mailbox} />
        </div>
      </div>
    </>
  )
}

function Count({
  icon: Icon,
  label,
  value,
}: {
  icon: LucideIcon
  label: string
  value?: number | undefined
}): JSX.Element | null {
  if (!value) return null
  return (
    <span class="actor-count" title={label}>
      <Icon size={11} />
      <span class="unseen">{label}</span>
      {formatCount(value)}
    </span>
  )
}
