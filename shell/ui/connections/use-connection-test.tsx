import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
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

/** A button that makes a real call, and what came of it. */
export function useConnectionTest(name: string): {
  button: JSX.Element
  outcome: JSX.Element
} {
  const { busy, fault, run } = useAction()
  const answered = useSignal('')
  async function test(): Promise<void> {
    answered.value = ''
    const { model, url, durationMs } = await call('connection.test', { name })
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
