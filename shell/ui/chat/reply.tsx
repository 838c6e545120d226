import { Brain, GitBranch, RotateCw } from 'lucide-preact'
import type { JSX } from 'preact'
import type { ChatMessage } from '../../../contracts/conversation.ts'
import type { Usage } from '../../../contracts/model.ts'
import type { TextEvent, ToolEvent } from '../../../contracts/turn.ts'
import { CallArtifacts } from '../artifacts/call-artifacts.tsx'
import { Button, IconButton } from '../design/button.tsx'
import { CopyButton } from '../design/copy-button.tsx'
import { Fold } from '../design/fold.tsx'
import { Badge, Notice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { formatCost, formatCount } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { wordFault } from '../language/word-fault.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { go } from '../route.ts'
import { branch, resend } from './send.ts'
import { ToolCard } from './tool-card.tsx'

const t = defineTexts({
  reply: ['Reply', '回复'],
  thinking: ['Thinking…', '思考中…'],
  reasoning: ['Reasoning', '思考过程'],
  connections: ['Connections', '模型连接'],
  retry: ['Retry', '重试'],
  branch: ['Branch from here', '从这里创建分支'],
  stopped: ['Stopped', '已停止'],
  undone: ['Changes undone', '修改已撤销'],
  tokens: ['{input} in · {output} out', '输入 {input} · 输出 {output}'],
})

interface ReplyProps {
  conversationId: string
  prompt: ChatMessage
  message: ChatMessage
  isLast: boolean
  /** The conversation is working, so its history cannot be rewritten. */
  busy: boolean
}

export function Reply({ conversationId, prompt, message, isLast, busy }: ReplyProps): JSX.Element {
  const { parts = [], status, fault, text, usage, undone, model, turnId } = message
  const running = status === 'running'
  return (
    <article class="reply" aria-label={t('reply')} aria-busy={running}>
      {parts.map((part, index) => (
        <Part key={index} part={part} live={running && index === parts.length - 1} />
      ))}
      {fault && status !== 'cancelled' && (
        <Notice
          tone={status === 'failed' ? 'bad' : 'warn'}
          action={
            /^(connection|model)\./.test(fault.code) && (
              <Button onClick={() => go('settings', 'connections')}>{t('connections')}</Button>
            )
          }
        >
          {wordFault(fault)}
        </Notice>
      )}
      {!running && (
        <footer class="message-footer" data-quiet={!isLast && status === 'completed' && !undone}>
          {text && <CopyButton text={text} />}
          <IconButton
            icon={RotateCw}
            disabled={busy}
            label={t('retry')}
            onClick={() => attempt(resend(conversationId, prompt))}
          />
          <IconButton icon={GitBranch} label={t('branch')} onClick={() => attempt(branch(conversationId, turnId))} />
          {status === 'cancelled' && <Badge>{t('stopped')}</Badge>}
          {undone && <Badge tone="warn">{t('undone')}</Badge>}
          <span class="clipped">{[model, usage && describeUsage(usage)].filter(Boolean).join(' · ')}</span>
        </footer>
      )}
    </article>
  )
}

function Part({ part, live }: { part: TextEvent | ToolEvent; live: boolean }): JSX.Element {
  if (part.type === 'tool') {
    return (
      <>
        <ToolCard call={part} />
        <CallArtifacts call={part} />
      </>
    )
  }
  if (part.type === 'text') return <Markdown text={part.text} streaming={live} />
  return (
    <Fold icon={<Brain size={14} />} summary={t(live ? 'thinking' : 'reasoning')} openByDefault={live}>
      <p class="reasoning">{part.text.trim()}</p>
    </Fold>
  )
}

function describeUsage({ inputTokens, outputTokens, cost }: Usage): string {
  const tokens = t('tokens', { input: formatCount(inputTokens), output: formatCount(outputTokens) })
  return cost === undefined ? tokens : `${tokens} · ${formatCost(cost)}`
}
