import { ListEnd, X } from 'lucide-preact'
import type { JSX } from 'preact'
import type { QueuedTurn } from '../../../contracts/conversation.ts'
import { call } from '../api/call.ts'
import { Button, IconButton } from '../design/button.tsx'
import { Badge } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { defineTexts } from '../language/texts.ts'
import { resume } from './send.ts'

const t = defineTexts({
  queue: ['Queued messages', '排队中的消息'],
  held: ['Held since Troupe stopped', 'Troupe 停止后已暂缓'],
  sendNow: ['Send now', '立即发送'],
  remove: ['Remove from the queue', '从队列中移除'],
})

export function Queue({ conversationId, queue }: { conversationId: string; queue: QueuedTurn[] }): JSX.Element | null {
  if (queue.length === 0) return null
  return (
    <ul class="card queue" aria-label={t('queue')}>
      {queue.map(({ turnId, prompt, held }) => (
        <li key={turnId} class="row">
          <ListEnd size={14} class="muted" />
          <span class="grow clipped">{prompt.slice(0, 300)}</span>
          {held && <Badge tone="warn">{t('held')}</Badge>}
          <Button tone="quiet" onClick={() => attempt(resume(conversationId, turnId, true))}>
            {t('sendNow')}
          </Button>
          <IconButton
            icon={X}
            label={t('remove')}
            onClick={() => attempt(call('conversation.dequeue', { conversationId, turnId }))}
          />
        </li>
      ))}
    </ul>
  )
}
