import type { Refusal } from './refusal.ts'

interface Signs {
  /** Matched against "URL MODEL", to have it right from the first request. */
  known?: RegExp
  /** Matched against an error, by which any other provider shows that it needs the same. */
  complaint?: RegExp
  /** The cause may lie in one conversation's history, so others are not made to do without. */
  perConversation?: true
}

const rejected = 'not supported|unsupported|unrecognized|unknown|not permitted|not allowed|extra_forbidden'
const rejects = (field: string): RegExp =>
  new RegExp(`(${field})[^.]{0,60}(${rejected})|(${rejected})[^.]{0,60}(${field})`, 'i')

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
    perConversation: true,
    complaint: new RegExp(
      `invalid_encrypted_content|(invalid|corrupted).{1,10}signature|thinking.{0,80}cannot be modified|${rejects('[\'".]reasoning(_content|_details)?[\'":]').source}`,
      'i',
    ),
  },
  /** Without it, an image that a model cannot take would be sent, and refused, in every later request. */
  noImages: {
    perConversation: true,
    complaint:
      /(unknown variant|unsupported|invalid|support|process) .?(image|vision)|image.{0,20} (exceed|(not|only) supported)|not a multimodal/i,
  },
} satisfies Record<string, Signs>

/** A way in which a provider departs from its protocol. */
export type Quirk = keyof typeof signs

const table = Object.entries(signs) as [Quirk, Signs][]

// What errors have taught this thread, by provider or by provider and conversation.
const learnedQuirks = new Map<string, Quirk[]>()
const learnedLimits = new Map<string, number>()

/** How one request to one model is to be worded. */
export class Dialect {
  readonly quirks: ReadonlySet<Quirk>
  /** The most output tokens that a request may ask for, once the provider has said so. */
  readonly outputLimit: number | undefined
  readonly #provider: string
  readonly #conversation: string

  /** `provider` is "URL MODEL". */
  constructor(provider: string, cacheKey = '') {
    this.#provider = provider
    this.#conversation = `${provider}\n${cacheKey}`
    const known = table.filter(([, { known }]) => known?.test(provider)).map(([quirk]) => quirk)
    const learned = [provider, this.#conversation].flatMap((name) => learnedQuirks.get(name) ?? [])
    this.quirks = new Set([...known, ...learned])
    this.outputLimit = learnedLimits.get(provider)
  }

  /** Remembers what an error asks for. True if the next request will be worded otherwise than this one. */
  learnFrom({ body }: Refusal, outputTokens = 0): boolean {
    const limit = outputLimitIn(body, outputTokens)
    if (limit) {
      learnedLimits.set(this.#provider, limit)
      return true
    }
    const found = table.find(([quirk, { complaint }]) => !this.quirks.has(quirk) && complaint?.test(body))
    if (!found) return false
    const [quirk, { perConversation }] = found
    const name = perConversation ? this.#conversation : this.#provider
    learnedQuirks.set(name, [...(learnedQuirks.get(name) ?? []), quirk])
    return true
  }
}

function outputLimitIn(error: string, asked: number): number | undefined {
  const limit = /max_\w*tokens.{0,120}?(?:\d > |at most |\[1, ?|less than or equal to `?|<= )(\d+)/.exec(error)?.[1]
  return Number(limit) < asked ? Number(limit) : undefined
}
