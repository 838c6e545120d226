import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import type { InputOf } from '../../../contracts/actor.ts'
import type { Api } from '../../../contracts/api.ts'
import { call } from '../api/call.ts'
import { Button } from '../design/button.tsx'
import { FaultNotice, Notice } from '../design/notice.tsx'
import { useAction } from '../design/use-action.ts'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  test: ['Test', '测试'],
  answered: ['{model} at {url} answered in {time} ms.', '{url} 上的 {model} 在 {time} 毫秒内作出了回复。'],
})

export type Target = InputOf<Api['connection.test']>

/** A button that makes a real call, and what came of it. */
export function useConnectionTest(target: () => Target): {
  button: JSX.Element
  outcome: JSX.Element
} {
  const { busy, fault, run } = useAction()
  const answered = useSignal('')
  async function test(): Promise<void> {
    answered.value = ''
    const { model, url, durationMs } = await call('connection.test', target())
    answered.value = t('answered', { model, url, time: formatNumber(Math.round(durationMs)) })
  }
  return {
    button: (
      <Button busy={busy.value} onClick={() => run(test)}>
        {t('test')}
      </Button>
    ),
    outcome: answered.value ? <Notice tone="good">{answered.value}</Notice> : <FaultNotice fault={fault.value} />,
  }
}
