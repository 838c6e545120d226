import './inspector.css'
import { Download, Inbox, Workflow } from 'lucide-preact'
import type { JSX } from 'preact'
import type { ActorStatus } from '../../../contracts/supervision.ts'
import { useResource } from '../api/use-resource.ts'
import { online } from '../api/watch.ts'
import { Button } from '../design/button.tsx'
import { Loaded, Loading } from '../design/loaded.tsx'
import { Badge, Empty, FaultNotice } from '../design/notice.tsx'
import { View } from '../design/view.tsx'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { go } from '../route.ts'
import { ActorBar, exportTrace } from './actor-bar.tsx'
import { layOut } from './lay-out.ts'
import { enteredBy, kindOf, leavesOf } from './naming.ts'
import { Statechart } from './statechart.tsx'
import { Scrubber, Timeline } from './timeline.tsx'
import { Tree } from './tree.tsx'
import { type Playhead, usePlayhead } from './use-playhead.ts'
import { type System, useSystem } from './use-system.ts'

const t = defineTexts({
  title: ['Inspector', '检查器'],
  summary: ['Awake actors: {actors} · Threads: {threads}', '活动 actor：{actors} · 线程：{threads}'],
  offline: ['Reconnecting…', '正在重新连接…'],
  export: ['Export trace', '导出轨迹'],
  choose: ['Choose an actor', '请选择一个 actor'],
  chooseAbout: [
    'Its statechart appears here, and moves as it works. The timeline takes it back to any step.',
    '它的状态图会显示在这里，并随其工作而变化。可通过时间线回到任意一步。',
  ],
  noMachine: ['This actor has no statechart', '此 actor 没有状态图'],
  noMachineAbout: [
    'It only answers messages. The timeline lists them, and who sent each.',
    '它只应答消息。时间线会列出这些消息及其发送者。',
  ],
})

/** The running system: its supervision tree, one actor's statechart, and the steps that led there. */
export function Inspector({ address }: { address: string | undefined }): JSX.Element {
  const { system, fault } = useSystem()
  const now = system.value
  const note = now && t('summary', { actors: formatNumber(now.actors.size), threads: formatNumber(now.threads.length) })
  const tools = (
    <>
      {!online.value && <Badge tone="warn">{t('offline')}</Badge>}
      <Button tone="quiet" icon={Download} onClick={() => exportTrace()}>
        {t('export')}
      </Button>
    </>
  )
  return (
    <View title={t('title')} note={note} tools={tools}>
      <FaultNotice fault={fault.value} />
      {now ? <Panes system={now} selected={address} /> : !fault.value && <Loading />}
    </View>
  )
}

function Panes({ system, selected }: { system: System; selected: string | undefined }): JSX.Element {
  const playhead = usePlayhead(system.steps, selected)
  const { address } = playhead
  function select(chosen: string): void {
    playhead.resume()
    go('inspector', chosen)
  }
  return (
    <div class="inspector">
      <div class="inspector-panes">
        <Tree system={system} selected={address} onSelect={select} />
        <div class="inspector-stage">
          {address ? (
            <Actor address={address} actor={system.actors.get(address)} playhead={playhead} />
          ) : (
            <Empty icon={Workflow} title={t('choose')}>
              {t('chooseAbout')}
            </Empty>
          )}
          <Scrubber playhead={playhead} />
        </div>
        <Timeline playhead={playhead} />
      </div>
    </div>
  )
}

function Actor(props: { address: string; actor: ActorStatus | undefined; playhead: Playhead }): JSX.Element {
  const { address, actor, playhead } = props
  const { moment, lastMove } = playhead
  const kind = kindOf(address)
  const chart = useResource(() => layOut(kind), [kind])
  const state = moment?.to ?? actor?.state ?? 'asleep'
  const focus = (lastMove && enteredBy(lastMove)[0]) ?? leavesOf(state)[0]
  return (
    <>
      <ActorBar address={address} actor={actor} hasMachine={Boolean(chart.data.value)} />
      <Loaded from={chart}>
        {(graph) =>
          graph ? (
            <Statechart key={kind} graph={graph} state={state} taken={lastMove?.edges ?? []} focus={focus} />
          ) : (
            <Empty icon={Inbox} title={t('noMachine')}>
              {t('noMachineAbout')}
            </Empty>
          )
        }
      </Loaded>
    </>
  )
}
