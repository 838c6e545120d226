import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Spinner } from '../design/button.tsx'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { wordFault } from '../language/word-fault.ts'
import type { LiveView } from './apply-event.ts'
import { Prompt } from './prompt.tsx'
import { Reply } from './reply.tsx'

const t = defineTexts({
  messages: ['Messages', '消息记录'],
  working: ['Working…', '正在处理…'],
  waiting: ['Waiting for your answer', '正在等待你的回答'],
  compacting: ['Compacting the conversation…', '正在压缩对话…'],
  retrying: ['{reason} Trying again in {seconds} s.', '{reason}{seconds} 秒后重试。'],
})

/** Within this many pixels of the end, the view follows new text. */
const followingPx = 24

export function Transcript({ view }: { view: LiveView }): JSX.Element {
  const scroller = useRef<HTMLElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight)
  })
  const onScroll = ({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: HTMLElement
  }): void => {
    following.current = scrollHeight - scrollTop - clientHeight < followingPx
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled with the keyboard
    <section ref={scroller} class="sheet transcript" tabIndex={0} aria-label={t('messages')} onScroll={onScroll}>
      {view.messages.map((message) =>
        message.role === 'user' ? (
          <Prompt key={`${message.turnId} prompt`} message={message} />
        ) : (
          <Reply key={message.turnId} message={message} />
        ),
      )}
      {view.messages.at(-1)?.status === 'running' && (
        <p class="row muted" role="status">
          <Spinner />
          {activityOf(view)}
        </p>
      )}
    </section>
  )
}

function activityOf({ pause, questions }: LiveView): string {
  if (pause?.type === 'retrying')
    return t('retrying', { reason: wordFault(pause.fault), seconds: formatNumber(Math.ceil(pause.waitMs / 1000)) })
  return t(pause ? 'compacting' : questions.length > 0 ? 'waiting' : 'working')
}
