import { ChevronLeft, ChevronRight, CornerLeftUp, History, Mail, Radio } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Transition } from '../../../contracts/supervision.ts'
import { Button, IconButton } from '../design/button.tsx'
import { Select } from '../design/field.tsx'
import { Badge, Empty } from '../design/notice.tsx'
import { formatDate, formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { ActorName } from './actor-name.tsx'
import { kindOf, shortEntered, shortEvent } from './naming.ts'
import type { Playhead } from './use-playhead.ts'
import { Windowed } from './windowed.tsx'

const t = defineTexts({
  timeline: ['Timeline', '时间线'],
  scope: ['Whose steps', '显示范围'],
  one: ['This actor', '此 actor'],
  all: ['All actors', '所有 actor'],
  noSteps: ['No steps in the trace', '轨迹中没有步骤'],
  sender: ['from {sender}', '来自 {sender}'],
  cause: ['Caused by {event} in {address}', '由 {address} 的 {event} 引起'],
  moment: ['Moment', '时刻'],
  position: ['{step} of {steps}', '{step} / {steps}'],
  earlier: ['Earlier step', '上一步'],
  later: ['Later step', '下一步'],
  live: ['Live', '实时'],
  backToLive: ['Back to live', '回到实时'],
})

const formatInstant = (time: number): string =>
  formatDate(time, {
    hourCycle: 'h23',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    fractionalSecondDigits: 3,
  })

/** The steps, newest first. */
export function Timeline({ playhead }: { playhead: Playhead }): JSX.Element {
  const { steps, moment, scope } = playhead
  const rows = steps.toReversed()

  function onKeyDown({ key }: KeyboardEvent): void {
    const cause = moment && playhead.causeOf(moment)
    if (key === 'Escape') playhead.resume()
    if (key === 'Enter' && cause) playhead.jumpTo(cause)
  }

  return (
    <section class="inspector-timeline" aria-label={t('timeline')}>
      <div class="row inspector-heading">
        <h2 class="grow">{t('timeline')}</h2>
        {playhead.selected && (
          <Select
            quiet
            aria-label={t('scope')}
            value={scope}
            options={[
              ['one', t('one')],
              ['all', t('all')],
            ]}
            onChange={playhead.setScope}
          />
        )}
      </div>
      {rows.length === 0 ? (
        <Empty icon={History} title={t('noSteps')} />
      ) : (
        <Windowed
          label={t('timeline')}
          role="grid"
          rows={rows}
          rowHeight={38}
          current={moment ? rows.indexOf(moment) : -1}
          revealOn={moment && `${scope} ${moment.seq}`}
          onMove={playhead.stopAt}
          onKeyDown={onKeyDown}
        >
          {(step, id) => <Step key={step.seq} id={id} step={step} playhead={playhead} />}
        </Windowed>
      )}
    </section>
  )
}

function Step({ id, step, playhead }: { id: string; step: Transition; playhead: Playhead }): JSX.Element {
  const isCurrent = step === playhead.moment
  const cause = playhead.causeOf(step)
  const entered = shortEntered(step)
  const row = { role: 'row', 'aria-selected': isCurrent, onClick: () => playhead.stopAt(step) } as const
  const cell = { role: 'gridcell', title: `${step.event}\n${step.from}\n→ ${step.to}` } as const
  return (
    <div id={id} class="step-row" data-current={isCurrent} data-seq={step.seq} {...row}>
      <div class="grow two-lines" {...cell}>
        <div class="row">
          {step.sender && <Mail size={12} />}
          <span class="grow clipped">
            {shortEvent(step.event)}
            {entered && <b> → {entered}</b>}
            {step.sender && <span class="muted"> {t('sender', { sender: kindOf(step.sender) })}</span>}
          </span>
        </div>
        <div class="row muted">
          <time>{formatInstant(step.at)}</time>
          {playhead.scope === 'all' && <ActorName address={step.address} />}
          <span class="grow" />
          {cause && <Cause cause={cause} of={step} onFollow={playhead.jumpTo} />}
        </div>
      </div>
    </div>
  )
}

function Cause({
  cause,
  of,
  onFollow,
}: {
  cause: Transition
  of: Transition
  onFollow(cause: Transition): void
}): JSX.Element {
  const label = t('cause', { event: shortEvent(cause.event), address: cause.address })
  const isOwn = cause.address === of.address
  function onClick(event: Event): void {
    event.stopPropagation()
    onFollow(cause)
  }
  return (
    <button
      type="button"
      class="step-cause"
      data-own={isOwn}
      tabIndex={-1}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <CornerLeftUp size={11} />
      {isOwn ? shortEvent(cause.event) : kindOf(cause.address)}
    </button>
  )
}

/** A slider over the same steps. */
export function Scrubber({ playhead }: { playhead: Playhead }): JSX.Element {
  const { steps, moment } = playhead
  const last = steps.length - 1
  const index = moment ? steps.indexOf(moment) : last
  const position = t('position', { step: formatNumber(index + 1), steps: formatNumber(steps.length) })
  function seek(to: number): void {
    const step = steps[to]
    if (step) playhead.stopAt(step)
  }
  return (
    <div class="row scrubber">
      <IconButton icon={ChevronLeft} label={t('earlier')} disabled={index <= 0} onClick={() => seek(index - 1)} />
      <input
        class="grow"
        type="range"
        aria-label={t('moment')}
        aria-valuetext={position}
        max={Math.max(0, last)}
        value={index}
        disabled={last < 0}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onKeyDown={({ key }) => key === 'Escape' && playhead.resume()}
      />
      <IconButton icon={ChevronRight} label={t('later')} disabled={index >= last} onClick={() => seek(index + 1)} />
      <div class="row scrubber-end">
        <span class="muted small">{position}</span>
        {moment ? (
          <Button tone="primary" icon={Radio} onClick={playhead.resume}>
            {t('backToLive')}
          </Button>
        ) : (
          <Badge tone="good">{t('live')}</Badge>
        )}
      </div>
    </div>
  )
}
