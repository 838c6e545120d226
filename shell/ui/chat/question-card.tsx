import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import type { OpenQuestion } from '../../../contracts/turn.ts'
import { call } from '../api/call.ts'
import { focusComposer } from '../composer/focus.ts'
import { Button } from '../design/button.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { useAction } from '../design/use-action.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({ own: ['Your own answer', '自己填写回答'], answer: ['Answer', '回答'] })

export function QuestionCard({
  conversationId,
  question,
}: {
  conversationId: string
  question: OpenQuestion
}): JSX.Element {
  const { id: questionId, options = [], multiple } = question
  const chosen = useSignal<string[]>([])
  const own = useSignal('')
  const { busy, fault, run } = useAction()
  const answers = [...chosen.value, ...(own.value.trim() ? [own.value.trim()] : [])]

  function choose(option: string): void {
    const others = multiple ? chosen.value.filter((other) => other !== option) : []
    chosen.value = multiple && chosen.value.includes(option) ? others : [...others, option]
  }
  function submit(event: Event): void {
    event.preventDefault()
    void run(() => call('conversation.answer', { conversationId, questionId, answers }).then(focusComposer))
  }
  const type = (event: { currentTarget: HTMLInputElement }): void => {
    own.value = event.currentTarget.value
  }

  return (
    <form class="card stack question" onSubmit={submit}>
      <fieldset>
        <legend>{question.question}</legend>
        {options.map((option) => (
          <label key={option} class="check-field">
            <input
              type={multiple ? 'checkbox' : ('radio' as 'checkbox')}
              name={questionId}
              checked={chosen.value.includes(option)}
              onChange={() => choose(option)}
            />
            {option}
          </label>
        ))}
      </fieldset>
      <div class="row">
        <input class="control grow" aria-label={t('own')} placeholder={t('own')} value={own.value} onInput={type} />
        <Button type="submit" tone="primary" busy={busy.value} disabled={answers.length === 0}>
          {t('answer')}
        </Button>
      </div>
      <FaultNotice fault={fault.value} />
    </form>
  )
}
