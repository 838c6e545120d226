import type { Ask } from '../../../contracts/actor.ts'
import type { ExportFormat } from '../../../contracts/archive.ts'
import { type ConversationView, conversation } from '../../../contracts/conversation.ts'
import { asMarkdown } from './as-markdown.ts'

/** The conversation's own actor knows which turn is running. It is asked in pages, because it shares its thread. */
const turns = 200
/** In characters of up to four bytes, which leaves the name within the 255 bytes that disks allow. */
const longestName = 60

export async function exportConversation(
  ask: Ask,
  conversationId: string,
  format: ExportFormat,
): Promise<{ name: string; text: string }> {
  const { id, projectId, title, connection, updatedAt, pinned, archived, meter, queue, messages } = await readWhole(
    ask,
    conversationId,
  )
  if (format === 'markdown')
    return { name: `${fileName(title)}.md`, text: asMarkdown(title || 'Conversation', messages) }
  const document = {
    format: 'troupe.conversation',
    version: 1,
    conversation: { id, projectId, title, connection, updatedAt, pinned, archived, usage: meter.usage },
    messages,
    queue,
  }
  return { name: `${fileName(title)}.json`, text: `${JSON.stringify(document, null, 2)}\n` }
}

async function readWhole(ask: Ask, conversationId: string): Promise<ConversationView> {
  const address = conversation.at(conversationId)
  const view = await ask(address, 'show', { turns })
  let { messages, earlier } = view
  while (earlier > 0 && messages[0]) {
    const page = await ask(address, 'earlier', { beforeTurnId: messages[0].turnId, turns })
    messages = [...page.messages, ...messages]
    earlier = page.earlier
  }
  return { ...view, messages, earlier }
}

/** One that every system takes, and that is no path, option, hidden file or Windows device. */
function fileName(title: string): string {
  const plain = title.replace(/[\p{C}\s<>:"/\\|?*]+/gu, ' ').replace(/^[ .~-]+/, '')
  const name = [...plain]
    .slice(0, longestName)
    .join('')
    .replace(/[ .]+$/, '')
  return /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i.test(name) ? `_${name}` : name || 'conversation'
}
