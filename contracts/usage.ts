import type { Usage } from './model.ts'

export function addUsage(total: Usage | undefined, more: Usage): Usage {
  const sum = (field: keyof Usage): number => (total?.[field] ?? 0) + (more[field] ?? 0)
  return {
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
    cost: total?.cost === undefined && more.cost === undefined ? undefined : sum('cost'),
  }
}
