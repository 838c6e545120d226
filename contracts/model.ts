import * as z from 'zod/mini'

export const protocols = ['openai-chat', 'openai-responses', 'anthropic'] as const
export const Protocol = z.enum(protocols)
export type Protocol = z.infer<typeof Protocol>

const price = z.number().check(z.gte(0))

/** US dollars for a million tokens. */
export const Prices = z.object({
  input: price,
  output: price,
  cacheRead: z.optional(price),
  cacheWrite: z.optional(price),
})
export type Prices = z.infer<typeof Prices>

const tokenCount = z.int().check(z.gt(0))

export const reasoningEfforts = ['low', 'medium', 'high'] as const
export type ReasoningEffort = (typeof reasoningEfforts)[number]

/** Where a model is and how to talk to it. It holds no secret. */
export const ModelSettings = z.object({
  protocol: Protocol,
  url: z.string().check(z.minLength(1)),
  model: z.string().check(z.minLength(1)),
  contextWindow: z.optional(tokenCount),
  maxOutputTokens: z.optional(tokenCount),
  prices: z.optional(Prices),
  reasoningEffort: z.optional(z.enum(reasoningEfforts)),
})
export type ModelSettings = z.infer<typeof ModelSettings>

/** All that a call needs. It holds the key, so it is never stored, traced or put in a machine's context. */
export const ModelAccess = z.extend(ModelSettings, { key: z.optional(z.string()) })
export type ModelAccess = z.infer<typeof ModelAccess>

export const maxImageBytes = 10_000_000

export const Image = z.object({
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
  /** Base64. */
  data: z.string().check(z.maxLength(Math.ceil(maxImageBytes / 3) * 4)),
})
export type Image = z.infer<typeof Image>

export const Usage = z.object({
  /** Every token of the request, the cached ones included. */
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  /** US dollars; absent when the price is not known. */
  cost: z.optional(z.number()),
})
export type Usage = z.infer<typeof Usage>
