import { useSignal } from '@preact/signals'
import { ArrowDown } from 'lucide-preact'
import type { JSX } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import type { ChatMessage } from '../../../contracts/conversation.ts'
import { IconButton, Spinner } from '../design/button.tsx'
import { attempt } from '../design/toasts.tsx'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { wordFault } from '../language/word-fault.ts'
import { route } from '../route.ts'
import { isWorking, type LiveView } from './apply-event.ts'
import { Approach } from './approach.tsx'
import { Prompt } from './prompt.tsx'
import { Reply } from './reply.tsx'
import { useFollowing } from './use-following.ts'
import { pageOfTurns } from './use-live-view.ts'

const t = defineTexts({
  messages: ['Messages', '消息记录'],
  working: ['Working…', '正在处理…'],
  waiting: ['Waiting for your answer', '正在等待你的回答'],
  compacting: ['Compacting the conversation…', '正在压缩对话…'],
  retrying: ['{reason} Trying again in {seconds} s.', '{reason}{seconds} 秒后重试。'],
  toEnd: ['Go to the latest message', '跳到最新消息'],
})

/** The last so many turns are drawn at once, and the others as they come near. */
const drawnAtOnce = 3
const pageWhileSeeking = 200

interface TranscriptProps {
  view: LiveView
  loadEarlier(turns: number): Promise<void>
  /** A turn to show instead of the end. */
  sought: string | undefined
  /** Changes whenever the user sends something, which brings the end back into view. */
  sent: number
}

export function Transcript({ view, loadEarlier, sought, sent }: TranscriptProps): JSX.Element {
  const { id, messages, earlier } = view
  const scroller = useRef<HTMLElement>(null)
  const following = useFollowing(scroller, !sought)
  const follow = (): void => {
    following.value = true
  }
  useLayoutEffect(() => (sent > 0 ? follow() : undefined), [sent])

  // Earlier turns go in above what is being read. A browser allows for that itself, but not at the very top.
  const toEnd = useMemo(() => scroller.current && scroller.current.scrollHeight - scroller.current.scrollTop, [earlier])
  useLayoutEffect(() => {
    if (toEnd && !following.peek()) scroller.current?.scrollTo(0, scroller.current.scrollHeight - toEnd)
  }, [earlier])

  const isFound = messages.some(({ turnId }) => turnId === sought)
  useLayoutEffect(() => {
    if (!isFound) return
    following.value = false
    scroller.current?.querySelector('[data-sought]')?.scrollIntoView()
  }, [route.value, isFound])
  useLayoutEffect(() => {
    if (sought && !isFound && earlier > 0) attempt(loadEarlier(pageWhileSeeking))
  }, [sought, earlier])

  /** The end moves as the turns on the way are drawn, so the browser's own End would fall short. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'End' || event.target !== scroller.current) return
    event.preventDefault()
    follow()
  }

  const turns = messages.flatMap((reply, index) =>
    reply.role === 'assistant' ? [{ reply, prompt: messages[index - 1] as ChatMessage }] : [],
  )
  return (
    <div class="transcript-frame">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled with the keyboard */}
      <section ref={scroller} class="transcript" tabIndex={0} aria-label={t('messages')} onKeyDown={onKeyDown}>
        <div class="transcript-column">
          {earlier > 0 && <Approach key={earlier} onNear={() => attempt(loadEarlier(pageOfTurns))} />}
          {turns.map(({ prompt, reply }, index) => (
            <Turn
              key={reply.turnId}
              conversationId={id}
              prompt={prompt}
              reply={reply}
              busy={isWorking(view)}
              sought={reply.turnId === sought}
              fromEnd={Math.min(turns.length - 1 - index, drawnAtOnce)}
            />
          ))}
          {isWorking(view) && (
            <p class="row muted" role="status">
              <Spinner />
              {activityOf(view)}
            </p>
          )}
        </div>
      </section>
      {!following.value && <IconButton tone="plain" icon={ArrowDown} label={t('toEnd')} onClick={follow} />}
    </div>
  )
}

interface TurnProps {
  conversationId: string
  prompt: ChatMessage
  reply: ChatMessage
  busy: boolean
  sought: boolean
  fromEnd: number
}

function Turn({ conversationId, prompt, reply, busy, sought, fromEnd }: TurnProps): JSX.Element {
  // A component that reads a signal is drawn again only when that or its properties change.
  const near = useSignal(sought || fromEnd < drawnAtOnce)
  const show = (): void => {
    near.value = true
  }
  if (!near.value && !sought && fromEnd >= drawnAtOnce) return <Approach onNear={show} />
  return (
    <div class="turn" data-sought={sought || undefined}>
      <Prompt conversationId={conversationId} message={prompt} busy={busy} />
      <Reply conversationId={conversationId} prompt={prompt} message={reply} isLast={fromEnd === 0} busy={busy} />
    </div>
  )
}

function activityOf({ pause, questions }: LiveView): string {
  if (pause?.type === 'retrying')
    return t('retrying', { reason: wordFault(pause.fault), seconds: formatNumber(Math.ceil(pause.waitMs / 1000)) })
  return t(pause ? 'compacting' : questions.length > 0 ? 'waiting' : 'working')
}
