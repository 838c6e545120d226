import './chat.css'
import { useSignal } from '@preact/signals'
import { MessageSquareOff, PanelRight } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { call } from '../api/call.ts'
import { projects } from '../api/lists.ts'
import { useCommands } from '../commands.ts'
import type { Message } from '../composer/attachments.ts'
import { Composer } from '../composer/composer.tsx'
import { draftNamed } from '../composer/draft.ts'
import { focusComposer } from '../composer/focus.ts'
import { Button, IconButton } from '../design/button.tsx'
import { lazy } from '../design/lazy.tsx'
import { Loading } from '../design/loaded.tsx'
import { Menu } from '../design/menu.tsx'
import { Badge, Empty, FaultNotice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { View } from '../design/view.tsx'
import { notify } from '../desktop.ts'
import { defineTexts } from '../language/texts.ts'
import { panelIsOpen, showPanel, togglePanel } from '../panel/panel-state.ts'
import { go } from '../route.ts'
import { isWorking, type LiveView } from './apply-event.ts'
import { chatCommands } from './chat-commands.ts'
import { Meter } from './meter.tsx'
import { ModelPicker } from './model-picker.tsx'
import { QuestionCard } from './question-card.tsx'
import { Queue } from './queue.tsx'
import { send } from './send.ts'
import { Transcript } from './transcript.tsx'
import { type Live, useLiveView } from './use-live-view.ts'

const t = defineTexts({
  conversation: ['Conversation', '对话'],
  actions: ['Conversation actions', '对话操作'],
  panel: ['Side panel', '侧边面板'],
  gone: ['This conversation is no longer there', '该对话已不存在'],
  newChat: ['Start a new chat', '开始新对话'],
  archived: ['Archived', '已归档'],
  asks: ['The agent has a question.', '智能体有问题需要你回答。'],
})

const Panel = lazy(async () => (await import('../panel/panel.tsx')).Panel)

export function Chat({ conversationId, turnId }: { conversationId: string; turnId: string | undefined }): JSX.Element {
  const live = useLiveView(conversationId)
  const [view, fault] = [live.view.value, live.fault.value]
  if (!view || fault?.badInput) {
    return (
      <View title={t('conversation')}>
        <div class="sheet">
          {fault?.code === 'conversation.notFound' ? (
            <Gone conversationId={conversationId} />
          ) : fault ? (
            <FaultNotice fault={fault} />
          ) : (
            <Loading />
          )}
        </div>
      </View>
    )
  }
  return (
    <>
      <OpenChat view={view} live={live} turnId={turnId} />
      {panelIsOpen.value && (
        <aside class="panel" aria-label={t('panel')}>
          <Panel view={view} />
        </aside>
      )}
    </>
  )
}

/** What had been typed for it goes on to the new chat. */
function Gone({ conversationId }: { conversationId: string }): JSX.Element {
  function startAnew(): void {
    const [left, fresh] = [draftNamed(conversationId).text, draftNamed('new').text]
    fresh.value += left.value
    left.value = ''
    go('new')
  }
  return (
    <Empty icon={MessageSquareOff} title={t('gone')}>
      <Button onClick={startAnew}>{t('newChat')}</Button>
    </Empty>
  )
}

function OpenChat({ view, live, turnId }: { view: LiveView; live: Live; turnId: string | undefined }): JSX.Element {
  const { id: conversationId, projectId, title, questions, meter } = view
  const sent = useSignal(0)
  const panelCommand = { name: 'panel', label: t('panel'), icon: PanelRight, shortcut: { key: '.' }, run: togglePanel }
  useCommands(() => [...chatCommands(view), panelCommand])
  const questionId = questions[0]?.id
  useEffect(() => {
    if (questionId) notify(title, t('asks'), () => go('chat', conversationId))
  }, [questionId])

  async function onSend(message: Message): Promise<void> {
    await send({ ...message, conversationId })
    sent.value++
  }
  function stop(): void {
    focusComposer()
    attempt(call('conversation.cancel', { conversationId }))
  }
  const setConnection = (connection: string | null): void =>
    attempt(call('conversation.update', { conversationId, connection }))

  const tools = (
    <>
      {view.archived && <Badge>{t('archived')}</Badge>}
      <Menu label={t('actions')} items={() => chatCommands(view)} />
      <IconButton icon={PanelRight} label={t('panel')} aria-pressed={panelIsOpen.value} onClick={togglePanel} />
    </>
  )
  const gauge = meter.contextTokens > 0 && <Meter meter={meter} onClick={() => showPanel('context')} />
  return (
    <View
      title={title || t('conversation')}
      note={projects.data.value?.find(({ id }) => id === projectId)?.name}
      tools={tools}
    >
      <Transcript view={view} loadEarlier={live.loadEarlier} sought={turnId} sent={sent.value} />
      <div class="chat-dock">
        <FaultNotice fault={live.fault.value} />
        {questions.map((question) => (
          <QuestionCard key={question.id} conversationId={conversationId} question={question} />
        ))}
        <Queue conversationId={conversationId} queue={view.queue} />
        <Composer
          draftName={conversationId}
          projectId={projectId}
          onSend={onSend}
          onStop={isWorking(view) ? stop : undefined}
          gauge={gauge}
        >
          <ModelPicker value={view.connection} onChange={setConnection} />
        </Composer>
      </div>
    </View>
  )
}
