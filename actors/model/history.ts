import type { Image } from '../../contracts/model.ts'
import type { Quirk } from './dialect.ts'
import { isObject, parseJson } from './json.ts'
import type { AssistantMessage, ModelMessage, ModelRequest } from './types.ts'

/** A call id that every provider but Mistral accepts. */
export const portableId = /^[\w-]{1,40}$/

/**
 * The messages as any provider accepts them: none empty, no role twice in a row, each call with a legal id of its own
 * and an object for its arguments, and opaque fields only where they came from. A longer history keeps the same
 * beginning, or the provider's cache would miss.
 */
export function prepareHistory(request: ModelRequest, provider: string, quirks: ReadonlySet<Quirk>): ModelMessage[] {
  const idFor = callIds(quirks.has('mistral'))
  const messages = request.tools?.length ? request.messages : request.messages.flatMap(withCallsAsText)
  const seen = quirks.has('noImages') ? withoutImages : <Content>(content: Content): Content => content
  const history: ModelMessage[] = []
  for (const message of messages) {
    if (message.role === 'user') {
      append(history, seen(message))
      continue
    }
    const isOwn = message.opaque?.provider === provider && !quirks.has('noOpaque')
    const calls = message.calls.map((call) => ({
      id: idFor(call.id, isOwn),
      name: call.name.replace(/[^\w-]/g, '_').slice(0, 64),
      arguments: isObject(parseJson(call.arguments)) ? call.arguments : '{}',
      result: seen(call.result),
    }))
    append(history, { ...message, calls, opaque: isOwn ? message.opaque : undefined })
  }
  return history
}

function append(history: ModelMessage[], message: ModelMessage): void {
  const attached = message.role === 'user' ? message.images : message.calls
  if (!message.text.trim() && !attached?.length) return
  const last = history.at(-1)
  const joined = (): string => [last?.text, message.text].filter(Boolean).join('\n\n')
  if (last?.role === 'user' && message.role === 'user') {
    history.splice(-1, 1, { role: 'user', text: joined(), images: [...(last.images ?? []), ...(message.images ?? [])] })
  } else if (last?.role === 'assistant' && message.role === 'assistant' && !last.calls.length && !message.opaque) {
    history.splice(-1, 1, { ...message, text: joined() })
  } else history.push(message)
}

function callIds(isMistral: boolean): (id: string, isOwn: boolean) => string {
  const taken = new Set<string>()
  let made = 0
  return (original, isOwn) => {
    const isLegal = isMistral ? /^[a-zA-Z\d]{9}$/.test(original) : isOwn || portableId.test(original)
    let id = isLegal ? original : ''
    while (!id || taken.has(id)) id = `call${(made++).toString(36).padStart(5, '0')}`
    taken.add(id)
    return id
  }
}

/** Some providers refuse calls in a request that defines no tools. */
function withCallsAsText(message: ModelMessage): ModelMessage[] {
  if (message.role === 'user' || !message.calls.length) return [message]
  const text = [message.text, ...message.calls.map((call) => `[Called ${call.name} with ${call.arguments}]`)].join('\n')
  const said: AssistantMessage = { role: 'assistant', text, reasoning: '', calls: [] }
  const results = message.calls.map(
    ({ name, result }): ModelMessage => ({
      role: 'user',
      text: `[Result of ${name}]\n${result.text}`,
      images: result.images,
    }),
  )
  return [said, ...results]
}

function withoutImages<Content extends { text: string; images?: Image[] | undefined }>(content: Content): Content {
  if (!content.images?.length) return content
  const note =
    '[An image was left out here, because the provider refused this conversation with its images. Tell the user so.]'
  return { ...content, text: `${content.text}\n${note}`, images: undefined }
}

export const dataUrl = ({ mediaType, data }: Image): string => `data:${mediaType};base64,${data}`
