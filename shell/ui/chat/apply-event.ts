import type { ChatMessage, ConversationView, WatchEvent } from '../../../contracts/conversation.ts'
import type { TextEvent, ToolEvent } from '../../../contracts/turn.ts'
import { addUsage } from '../../../contracts/usage.ts'

/** A conversation as it is being watched. */
export interface LiveView extends ConversationView {
  /** What the running turn is doing instead of replying. */
  pause?: Extract<WatchEvent, { type: 'retrying' | 'compacting' }> | undefined
}

type Parts = (TextEvent | ToolEvent)[]

/** The most that is kept of a running tool's output. Its result replaces it. */
const liveOutputLength = 20_000

/** The view after an event. What did not change keeps its identity, and so is not drawn again. */
export function applyEvent(view: LiveView, event: WatchEvent): LiveView {
  switch (event.type) {
    case 'view':
      return withKnownPast(event.view, view)
    case 'heading':
      return { ...view, ...event.heading }
    case 'started':
      return { ...view, messages: [...view.messages, ...event.messages] }
    case 'question': {
      const { type: _, ...question } = event
      return { ...view, questions: [...view.questions, question] }
    }
    case 'question_closed':
      return { ...view, questions: view.questions.filter(({ id }) => id !== event.id) }
    case 'retrying':
    case 'compacting':
      return { ...view, pause: event }
    case 'usage':
      return { ...withReply(view, ({ usage }) => ({ usage: addUsage(usage, event) })), pause: view.pause }
    case 'done': {
      const { type: _, ...ending } = event
      return { ...withReply(view, () => ending), questions: [] }
    }
    case 'tool':
      return withReply(view, ({ parts = [] }) => ({
        parts: event.status === 'running' ? [...parts, event] : withCall(parts, event.id, () => event),
      }))
    case 'tool_output':
      return withReply(view, ({ parts = [] }) => ({
        parts: withCall(parts, event.id, (call) => ({
          ...call,
          result: ((call.result ?? '') + event.text).slice(-liveOutputLength),
        })),
      }))
    default:
      return withReply(view, (reply) => withPiece(reply, event))
  }
}

export const isWorking = ({ messages }: LiveView): boolean => messages.at(-1)?.status === 'running'

export function withEarlier(view: LiveView, { messages, earlier }: Pick<LiveView, 'messages' | 'earlier'>): LiveView {
  return { ...view, earlier, messages: [...messages, ...view.messages] }
}

/** A fresh view holds only the last turns. Those before them that are already on screen stay there. */
function withKnownPast(fresh: LiveView, known: LiveView | undefined): LiveView {
  const overlap = known?.messages.findIndex(({ turnId }) => turnId === fresh.messages[0]?.turnId) ?? -1
  if (!known || overlap <= 0) return fresh
  return withEarlier(fresh, { messages: known.messages.slice(0, overlap), earlier: known.earlier })
}

function withReply(view: LiveView, change: (reply: ChatMessage) => Partial<ChatMessage>): LiveView {
  const reply = view.messages.at(-1)
  return reply ? { ...view, pause: undefined, messages: view.messages.with(-1, { ...reply, ...change(reply) }) } : view
}

function withCall(parts: Parts, id: string, change: (call: ToolEvent) => ToolEvent): Parts {
  const index = parts.findLastIndex((part) => part.type === 'tool' && part.id === id)
  return index < 0 ? parts : parts.with(index, change(parts[index] as ToolEvent))
}

function withPiece({ parts = [], text }: ChatMessage, piece: TextEvent): Partial<ChatMessage> {
  const last = parts.at(-1)
  const gap = text && last?.type !== 'text' ? '\n\n' : ''
  return {
    text: piece.type === 'text' ? text + gap + piece.text : text,
    parts:
      last?.type === piece.type
        ? parts.with(-1, { type: piece.type, text: last.text + piece.text })
        : [...parts, piece],
  }
}
