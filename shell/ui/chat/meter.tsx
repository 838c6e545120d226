import type { JSX } from 'preact'
import type { Heading } from '../../../contracts/conversation.ts'
import { Button } from '../design/button.tsx'
import { formatCost, formatCount, formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({ context: ['Context: {used} of {window} tokens', '上下文：{used} / {window} 个 token'] })

/** How full the context is, and what the conversation has cost. */
export function Meter({ meter, onClick }: { meter: Heading['meter']; onClick(): void }): JSX.Element {
  const { contextTokens, contextWindow, usage } = meter
  const share = Math.min(1, contextTokens / contextWindow)
  const cost = usage?.cost === undefined ? '' : ` · ${formatCost(usage.cost)}`
  return (
    <Button
      tone="quiet"
      data-meter
      title={t('context', { used: formatCount(contextTokens), window: formatCount(contextWindow) })}
      onClick={onClick}
    >
      <svg class="meter-ring" width={14} height={14} viewBox="0 0 16 16" aria-hidden="true">
        <circle cx={8} cy={8} r={6.5} />
        <circle cx={8} cy={8} r={6.5} pathLength={1} stroke-dasharray={`${share} 1`} />
      </svg>
      {formatNumber(share, { style: 'percent' }) + cost}
    </Button>
  )
}
