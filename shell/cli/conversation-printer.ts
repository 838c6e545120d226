import type { UndoReport } from '../../contracts/checkpoint.ts'
import type { ChatMessage, Conversation, ConversationView } from '../../contracts/conversation.ts'
import { clip, oneLine, out, word } from './terminal.ts'
import { describeCall, describeUsage } from './turn-printer.ts'

const whyLeft: Record<UndoReport['left'][number]['reason'], string> = {
  changed_since: 'it has been changed since',
  other_turn: "it changed during another turn's tools",
  too_large: 'it was too large to save',
  not_saved: 'it is ignored, or a repository too large to save',
  not_empty: 'it still holds other files, such as ignored ones',
  unknown: 'it is not certain that this turn changed it',
}

export function describeConversations(conversations: Conversation[]): void {
  if (conversations.length === 0) return out.line('No conversation yet.')
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  const rows = conversations.map(({ id, updatedAt, title, pinned }) => [
    id,
    when.format(updatedAt),
    pinned ? `${title} (pinned)` : title,
  ])
  out.table(['ID', 'LAST USED', 'TITLE'], rows)
}

export async function describeConversation({
  title,
  messages,
  earlier,
  questions,
  queue,
}: ConversationView): Promise<void> {
  out.line(title, 'bold')
  if (earlier > 0) out.line(`Earlier turns, not shown: ${earlier}`, 'dim')
  for (const message of messages) {
    out.line()
    if (message.role === 'user') describePrompt(message)
    else await describeReply(message)
  }
  for (const { question, options = [] } of questions) out.line(`? ${question} ${options.join(' | ')}`, 'yellow')
  for (const { turnId, prompt, held } of queue)
    out.line(`${held ? 'held' : 'queued'} ${turnId}: ${clip(oneLine(prompt), 80)}`, 'yellow')
}

function describePrompt({ turnId, text, files = [] }: ChatMessage): void {
  out.line(`turn ${turnId}`, 'dim')
  if (text) out.line(text.replace(/^/gm, '> '), 'green')
  for (const { name } of files) out.line(`+ ${oneLine(name)}`, 'green')
}

async function describeReply({ parts = [], model, status, fault, usage, undone }: ChatMessage): Promise<void> {
  for (const part of parts) {
    if (part.type === 'text') out.line(part.text)
    if (part.type === 'tool')
      out.line(`• ${describeCall(part)}${part.status === 'completed' ? '' : ` (${part.status})`}`, 'cyan')
  }
  if (fault) out.line(await word(fault), 'red')
  out.line(
    [status, ...(model ? [model] : []), ...describeUsage(usage), ...(undone ? ['undone'] : [])].join(' · '),
    'dim',
  )
}

export function describeUndo({ restored, deleted, left }: UndoReport): void {
  for (const path of restored) out.line(`restored  ${path}`)
  for (const path of deleted) out.line(`deleted   ${path}`)
  for (const { path, reason } of left) out.line(`left      ${path} (${whyLeft[reason]})`, 'yellow')
  if (restored.length + deleted.length + left.length === 0) out.line('Every file was already as it had been.')
}
