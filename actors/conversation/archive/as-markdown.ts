import type { ChatMessage } from '../../../contracts/conversation.ts'
import { subjectOf } from '../../../contracts/tool-subject.ts'
import type { Attachment, TextEvent, ToolEvent } from '../../../contracts/turn.ts'
import { containMarkdown, fenced, literal } from './contain-markdown.ts'

const longestSubject = 80

export function asMarkdown(title: string, messages: ChatMessage[]): string {
  const blocks = messages.flatMap((message) => (message.role === 'user' ? promptBlocks(message) : replyBlocks(message)))
  return `${[`# ${literal(title)}`, ...blocks].filter(Boolean).join('\n\n')}\n`
}

function promptBlocks({ at, text, files = [], images = [] }: ChatMessage): string[] {
  return [
    `## You · ${new Date(at).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' })}`,
    containMarkdown(text),
    ...files.map(fileBlock),
    ...images.map(
      ({ mediaType, data }) => `![Attached image](data:${mediaType};base64,${data.replace(/[^\w+/=-]/g, '')})`,
    ),
  ]
}

function replyBlocks({ model, parts = [], status, fault, undone }: ChatMessage): string[] {
  const ending = [status.replace('_', ' '), fault?.message].filter(Boolean).join(': ')
  return [
    model ? `## Assistant · ${literal(model)}` : '## Assistant',
    ...parts.map(partBlock),
    status === 'completed' ? '' : `> Status: ${literal(ending)}`,
    undone ? '> The changes that this turn made to files were undone.' : '',
  ]
}

function fileBlock({ name, text, omitted }: Attachment): string {
  return omitted ? `File: ${literal(name)}` : folded(`File: ${name}`, fenced(text))
}

function partBlock(part: TextEvent | ToolEvent): string {
  if (part.type === 'tool') return toolBlock(part)
  return part.type === 'text' ? containMarkdown(part.text) : folded('Reasoning', containMarkdown(part.text))
}

function toolBlock(call: ToolEvent): string {
  const subject = subjectOf(call)
  const shown = subject.length > longestSubject ? `${subject.slice(0, longestSubject).toWellFormed()}…` : subject
  const summary = [call.name, shown, call.status !== 'completed' && `(${call.status})`].filter(Boolean).join(' ')
  return folded(summary, fenced(call.arguments, 'json'), ...(call.result ? [fenced(call.result)] : []))
}

function folded(summary: string, ...blocks: string[]): string {
  return [`<details>\n<summary>${literal(summary)}</summary>`, ...blocks, '</details>'].join('\n\n')
}
