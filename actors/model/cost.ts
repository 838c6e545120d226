import type { Prices, Usage } from '../../contracts/model.ts'

/** US dollars. Cached tokens that have no price of their own cost as much as other input. */
export function costOf(prices: Prices, usage: Usage): number {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage
  const { input, output, cacheRead = input, cacheWrite = input } = prices
  const freshTokens = Math.max(inputTokens - cacheReadTokens - cacheWriteTokens, 0)
  return (
    (freshTokens * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
  )
}
