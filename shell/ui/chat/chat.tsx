import './chat.css'
import type { JSX } from 'preact'
import { call } from '../api/call.ts'
import { projects } from '../api/lists.ts'
import { Loading } from '../design/loaded.tsx'
import { Menu } from '../design/menu.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { View } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import { Composer } from './composer.tsx'
import { conversationMenu } from './conversation-menu.tsx'
import { ModelPicker } from './model-picker.tsx'
import { QuestionCard } from './question-card.tsx'
import { Queue } from './queue.tsx'
import { send } from './send.ts'
import { Transcript } from './transcript.tsx'
import { useLiveView } from './use-live-view.ts'

const t = defineTexts({ conversation: ['Conversation', '对话'], actions: ['Conversation actions', '对话操作'] })

export function Chat({ conversationId }: { conversationId: string }): JSX.Element {
  const live = useLiveView(conversationId)
  const [view, fault] = [live.view.value, live.fault.value]
  if (!view || fault?.badInput) {
    return (
      <View title={t('conversation')}>
        <div class="sheet">{fault ? <FaultNotice fault={fault} /> : <Loading />}</div>
      </View>
    )
  }

  const project = projects.data.value?.find(({ id }) => id === view.projectId)
  const working = view.messages.at(-1)?.status === 'running'
  const stop = (): void => attempt(call('conversation.cancel', { conversationId }))
  const setConnection = (connection: string | null): void =>
    attempt(call('conversation.update', { conversationId, connection }))
  return (
    <View
      title={view.title || t('conversation')}
      note={project?.name}
      tools={<Menu label={t('actions')} items={() => conversationMenu(view)} />}
    >
      <Transcript view={view} />
      <div class="chat-dock">
        <FaultNotice fault={fault} />
        {view.questions.map((question) => (
          <QuestionCard key={question.id} conversationId={conversationId} question={question} />
        ))}
        <Queue conversationId={conversationId} queue={view.queue} />
        <Composer
          draftName={conversationId}
          onSend={(message) => send({ ...message, conversationId })}
          onStop={working ? stop : undefined}
        >
          <ModelPicker value={view.connection} onChange={setConnection} />
        </Composer>
      </div>
    </View>
  )
}
