import type { Refusal } from './refusal.ts'

interface Signs {
  /** Matched against "URL MODEL", to have it right from the first request. */
  known?: RegExp
  /** Matched against an error, by which any other provider shows that it needs the same. */
  complaint?: RegExp
}

const rejected = 'not supported|unsupported|unrecognized|unknown|not permitted|not allowed|extra_forbidden'
const rejects = (field: string): RegExp =>
  new RegExp(`(${field}).{0,60}(${rejected})|(${rejected}).{0,60}(${field})`, 'i')

const signs = {
  completionTokens: {
    known: /^https:\/\/[^/]*(openai\.com|openai\.azure\.com)\/| (o\d|gpt-[5-9])/,
    complaint: /use .?max_completion_tokens/i,
  },
  plainMaxTokens: { complaint: rejects('max_completion_tokens') },
  noStreamOptions: { known: /^https:\/\/[^/]*mistral\.ai\//, complaint: /stream_options|include_usage/ },
  cacheKey: { known: /^https:\/\/[^/]*openai\.com\// },
  cacheMarks: { known: /^https:\/\/openrouter\.ai\/\S* .?anthropic\// },
  noCaching: { complaint: /prompt_cache_key|cache_control/ },
  reasoningSummary: { known: / (\S+\/)?(o\d|gpt-[5-9])/ },
  noReasoningSummary: { complaint: /reasoning\.summary|reasoning summar/i },
  noEncryptedReasoning: { complaint: rejects('encrypted.content|[\'"`]include') },
  /** Mistral takes only ids of nine letters and digits, and no user message straight after a tool result. */
  mistral: {
    known: /(mi[sx]|codes|devs|magis|minis|pix)tral/i,
    complaint: /tool call id.{0,80}length (of )?9|unexpected role 'user' after role 'tool'/i,
  },
  reasoningWithCalls: {
    known: /^https:\/\/api\.(deepseek|moonshot|kimi)\./,
    complaint: /missing .?reasoning_content|reasoning_content.{0,40}(is missing|must be passed)/i,
  },
  signedCalls: { known: /^https:\/\/[^/]*googleapis\.com\/\S* \S*gemini/, complaint: /missing a .?thought_signature/i },
  /** Signatures fail once the key belongs to another account, and some servers refuse a field that they sent. */
  noOpaque: {
    complaint: new RegExp(
      `invalid_encrypted_content|(invalid|corrupted).{1,10}signature|thinking.{0,80}cannot be modified|${rejects('[\'".]reasoning(_content|_details)?[\'":]').source}`,
      'i',
    ),
  },
  /** Without it, one image would make a conversation unusable with a model that reads only text. */
  noImages: {
    complaint:
      /unknown variant .image|image.{0,12} (is |are )?(not|only) supported|support (image|vision|multimodal)(?! (format|type))|not a multimodal/i,
  },
} satisfies Record<string, Signs>

/** A way in which a provider departs from its protocol. */
export type Quirk = keyof typeof signs

/** How to word requests for one model at one address. */
export interface Dialect {
  quirks: ReadonlySet<Quirk>
  /** The most output tokens that it lets a request ask for, once it has said so. */
  outputLimit?: number
}

const table = Object.entries(signs) as [Quirk, Signs][]
const learned = new Map<string, Dialect>()

/** `provider` is "URL MODEL". */
export function dialectOf(provider: string): Dialect {
  const known = (): Quirk[] => table.filter(([, { known }]) => known?.test(provider)).map(([quirk]) => quirk)
  return learned.get(provider) ?? { quirks: new Set(known()) }
}

/** Remembers, on this thread, what an error tells of a provider. True if the next request will differ from this one. */
export function learnFrom(
  refusal: Refusal,
  provider: string,
  used: Dialect,
  outputTokens: number | undefined,
): boolean {
  const latest = dialectOf(provider)
  const outputLimit = outputLimitIn(refusal.body, outputTokens ?? 0)
  const quirk = table.find(([name, { complaint }]) => !used.quirks.has(name) && complaint?.test(refusal.body))?.[0]
  if (outputLimit) learned.set(provider, { ...latest, outputLimit })
  else if (quirk) learned.set(provider, { ...latest, quirks: new Set([...latest.quirks, quirk]) })
  return Boolean(outputLimit || quirk)
}

function outputLimitIn(error: string, asked: number): number | undefined {
  const limit = /max_\w*tokens.{0,120}?(?:\d > |at most |\[1, ?|less than or equal to `?|<= )(\d+)/.exec(error)?.[1]
  return Number(limit) < asked ? Number(limit) : undefined
}
