import { Activity as Pulse } from 'lucide-preact'
import type { JSX } from 'preact'
import type { ChatMessage } from '../../../contracts/conversation.ts'
import type { LiveView } from '../chat/apply-event.ts'
import { ToolCard } from '../chat/tool-card.tsx'
import { Badge, Empty, type Tone } from '../design/notice.tsx'
import { formatNumber, formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { addressOf, go } from '../route.ts'

const t = defineTexts({
  none: ['Nothing has happened yet', '还没有任何活动'],
  attachment: ['An attachment', '附件'],
  earlierCalls: ['{count} earlier calls are in the chat', '另有 {count} 次更早的调用，见对话'],
  running: ['Running', '进行中'],
  completed: ['Completed', '已完成'],
  failed: ['Failed', '失败'],
  cancelled: ['Stopped', '已停止'],
  timed_out: ['Timed out', '已超时'],
  interrupted: ['Interrupted', '已中断'],
  budget_exceeded: ['Over budget', '超出预算'],
})

const tones: Record<ChatMessage['status'], Tone> = {
  running: 'info',
  completed: 'good',
  failed: 'bad',
  cancelled: 'info',
  timed_out: 'warn',
  interrupted: 'warn',
  budget_exceeded: 'warn',
}

const mostTurns = 20
const mostCalls = 12

/** The latest turns, newest first, each with how it ended and the tools that it used. */
export function Activity({ view }: { view: LiveView }): JSX.Element {
  const messages = view.messages.slice(-mostTurns * 2)
  if (messages.length === 0) return <Empty icon={Pulse} title={t('none')} />
  const turns = messages.flatMap((reply, index) =>
    reply.role === 'assistant' ? (
      <TurnActivity key={reply.turnId} conversationId={view.id} prompt={messages[index - 1]?.text} reply={reply} />
    ) : (
      []
    ),
  )
  return <ol class="activity">{turns.reverse()}</ol>
}

function TurnActivity({
  conversationId,
  prompt,
  reply,
}: {
  conversationId: string
  prompt: string | undefined
  reply: ChatMessage
}): JSX.Element {
  const { turnId, status, at, model, durationMs, parts = [] } = reply
  const calls = parts.filter((part) => part.type === 'tool')
  const firstShown = Math.max(0, calls.length - mostCalls)
  const seconds =
    durationMs === undefined
      ? undefined
      : formatNumber(durationMs / 1000, {
          style: 'unit',
          unit: 'second',
          unitDisplay: 'narrow',
          maximumFractionDigits: 1,
        })
  return (
    <li>
      <div class="row">
        <a
          class="grow clipped"
          href={addressOf('chat', conversationId, turnId)}
          onClick={() => go('chat', conversationId, turnId)}
        >
          {prompt?.slice(0, 100) || t('attachment')}
        </a>
        <Badge tone={tones[status]}>{t(status)}</Badge>
      </div>
      <p class="clipped muted small">{[formatWhen(at), model, seconds].filter(Boolean).join(' · ')}</p>
      {firstShown > 0 && <p class="muted small">{t('earlierCalls', { count: firstShown })}</p>}
      {calls.slice(firstShown).map((call, index) => (
        <ToolCard key={firstShown + index} call={call} folded />
      ))}
    </li>
  )
}
