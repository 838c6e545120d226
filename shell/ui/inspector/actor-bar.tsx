import { Ban, Download, FlaskConical, MessageSquare, RotateCw, Unplug, Zap } from 'lucide-preact'
import type { JSX } from 'preact'
import type { ActorStatus } from '../../../contracts/supervision.ts'
import { call } from '../api/call.ts'
import { Button } from '../design/button.tsx'
import { confirmFirst } from '../design/dialog.tsx'
import { Facts } from '../design/facts.tsx'
import { Menu, type MenuItem } from '../design/menu.tsx'
import { Notice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { download } from '../download.ts'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { go } from '../route.ts'
import { ActorName } from './actor-name.tsx'
import { budgetOf, holdingWords } from './holdings.ts'
import { kindOf } from './naming.ts'

const t = defineTexts({
  restart: ['Restart', '重启'],
  crash: ['Crash', '崩溃'],
  crashThread: ['Crash thread', '线程崩溃'],
  crashThreadTitle: ['Crash thread {id}?', '让线程 {id} 崩溃？'],
  crashThreadEffect: [
    'The work of every actor on it is interrupted, and is not repeated. The actors come back from storage.',
    '该线程上所有 actor 的工作都会中断，且不会重复执行。这些 actor 将从存储中恢复。',
  ],
  more: ['More for this actor', '此 actor 的更多操作'],
  export: ['Export its trace', '导出其轨迹'],
  asTest: ['Save as a test', '保存为测试'],
  open: ['Open the conversation', '打开对话'],
  asleep: [
    'It is not awake. A sleeping actor costs nothing, and its next message wakes it.',
    '它未处于活动状态。休眠的 actor 不占用资源，下一条消息会将其唤醒。',
  ],
  parked: [
    'It kept crashing and is parked until you restart it. Last crash: {reason}',
    '它反复崩溃，已被停用，直到你将其重启。最近一次崩溃：{reason}',
  ],
  lastCrash: ['Last crash', '最近一次崩溃'],
})

const fileStem = (address: string): string => address.replace(/[^\w-]+/g, '-')

/** Saves the redacted trace of one actor, or of all. */
export function exportTrace(address?: string): void {
  const name = `${fileStem(address ?? 'troupe')}.trace.json`
  attempt(call('actors.export', { address }).then((text) => download(name, text)))
}

function menuOf(address: string, hasMachine: boolean): MenuItem[] {
  const saveTest = (): void =>
    attempt(call('actors.asTest', { address }).then((text) => download(`${fileStem(address)}.test.ts`, text)))
  const open = (): void => go('chat', address.slice(address.indexOf(':') + 1))
  return [
    { label: t('export'), icon: Download, run: () => exportTrace(address) },
    ...(hasMachine ? [{ label: t('asTest'), icon: FlaskConical, run: saveTest }] : []),
    ...(kindOf(address) === 'conversation' ? [{ label: t('open'), icon: MessageSquare, run: open }] : []),
  ]
}

interface ActorBarProps {
  address: string
  /** Undefined while it sleeps. */
  actor: ActorStatus | undefined
  hasMachine: boolean
}

/** What an actor holds now, and what can be done to it. */
export function ActorBar({ address, actor, hasMachine }: ActorBarProps): JSX.Element {
  const thread = actor?.thread ?? null
  const isDown = thread === null
  const crashThread = (): void =>
    confirmFirst(t('crashThreadTitle', { id: thread ?? '' }), t('crashThreadEffect'), t('crashThread'), () =>
      call('actors.kill', { address, thread: true }),
    )
  return (
    <div class="actor-bar">
      <div class="row">
        <h2 class="row grow">
          <ActorName address={address} />
        </h2>
        <div class="actor-buttons">
          <Button tone="quiet" icon={Ban} disabled={isDown} onClick={() => attempt(call('actors.cancel', { address }))}>
            {words('cancel')}
          </Button>
          <Button
            tone="quiet"
            icon={RotateCw}
            disabled={!actor}
            onClick={() => attempt(call('actors.restart', { address }))}
          >
            {t('restart')}
          </Button>
          <Button tone="quiet" icon={Zap} disabled={isDown} onClick={() => attempt(call('actors.kill', { address }))}>
            {t('crash')}
          </Button>
          <Button tone="quiet" icon={Unplug} disabled={isDown} onClick={crashThread}>
            {t('crashThread')}
          </Button>
          <Menu label={t('more')} items={() => menuOf(address, hasMachine)} />
        </div>
      </div>
      {!actor && <Notice tone="info">{t('asleep')}</Notice>}
      {actor?.state === 'failed' ? (
        <Notice tone="bad">{t('parked', { reason: actor.error ?? '' })}</Notice>
      ) : (
        actor && <Holdings actor={actor} />
      )}
    </div>
  )
}

function Holdings({ actor }: { actor: ActorStatus }): JSX.Element {
  const facts = [
    [holdingWords('thread'), actor.thread?.toString()],
    [holdingWords('mailbox'), formatNumber(actor.mailbox)],
    [holdingWords('restarts'), formatNumber(actor.restarts)],
    ...budgetOf(actor),
    [holdingWords('processes'), actor.processes.join(', ')],
    [t('lastCrash'), actor.error],
  ]
  return <Facts look="actor-facts" facts={facts} />
}
