import type { Usage } from '../../contracts/model.ts'
import { asCount, asObject, type JsonObject } from './json.ts'

/** The usage of either OpenAI protocol, with the names that other providers give to its figures. */
export function openaiUsage(figures: JsonObject): Usage {
  const inputTokens = asCount(figures.prompt_tokens ?? figures.input_tokens)
  const details = asObject(figures.prompt_tokens_details ?? figures.input_tokens_details)
  // Gemini and xAI count reasoning, which is billed as output, only in the total.
  const allButInput = inputTokens && asCount(figures.total_tokens) - inputTokens
  // With the user's own key at OpenRouter, `cost` is only OpenRouter's fee.
  const upstreamCost = figures.is_byok ? asCount(asObject(figures.cost_details).upstream_inference_cost) : 0
  return {
    inputTokens,
    outputTokens: Math.max(asCount(figures.completion_tokens ?? figures.output_tokens), allButInput),
    cacheReadTokens: asCount(details.cached_tokens ?? figures.prompt_cache_hit_tokens ?? figures.cached_tokens),
    cacheWriteTokens: asCount(details.cache_write_tokens),
    cost: typeof figures.cost === 'number' ? asCount(figures.cost) + upstreamCost : undefined,
  }
}
