import type { IncomingHttpHeaders } from 'node:http'
import type { Fault, FaultDetails } from '../../contracts/fault.ts'
import type { Endpoint } from './endpoint.ts'
import { endpointFault, type ModelFaultName, noApiFault } from './endpoint-fault.ts'
import { asObject, asText, parseJson } from './json.ts'
import { describeWait, waitHintMs } from './wait-hint.ts'

/** An error as a provider sent it: with an HTTP status, or inside an answer whose status was 200. */
export class Refusal extends Error {
  readonly body: string
  readonly status: number | undefined
  readonly headers: IncomingHttpHeaders

  constructor(body: string, status?: number, headers: IncomingHttpHeaders = {}) {
    super('The provider answered with an error')
    this.body = body.slice(0, longestRefusal)
    this.status = status
    this.headers = headers
  }
}

export const longestRefusal = 64_000
const longestWaitMs = 120_000

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

const tooLong = anyOf(
  /context[_ ](length|window|size|limit)[_ ](has been )?exceed|exceed_context_size|model_context_window_exceeded/,
  /(exceeds?|exceeded|greater than|longer than|larger than).{0,40}(context[_ ](length|window|size|limit)|model length)/,
  /maximum (context|prompt) length|context overflows|input token count.{0,40}exceeds|prompt token count.{0,40}exceeds/,
  /(prompt|input) (is )?too long|reduce (the length of the messages|your message size)|exceeded model token limit/,
  /range of input length|prompt exceeds max length|too many tokens:|`inputs` tokens \+|上下文.{0,10}超|超.{0,10}上下文/,
)
const outOfCredit = anyOf(
  /insufficient[_ ](quota|balance|credits?|funds)|credit balance|exceeded.(your.)?current.quota|billing_hard_limit/,
  /(spending|spend|usage) limit|arrearage|余额不足|欠费/,
)
const outForToday = /per[- ]?day/i
const keyNotValid =
  /(invalid|incorrect)[_ ](x-)?api[-_ ]?key|api[-_ ]?key.{0,12}(not valid|invalid|expired)|valid api key|authentication_error/i
const noSuchModel = anyOf(
  /model_not_found|DeploymentNotFound|(invalid|unknown|unsupported|no such|not a valid)[_ ]model|模型不存在/,
  /\bmodels?\b.{0,120}(not[_ ]found|not exist|decommissioned)|not_found_error.{0,30}model:|no endpoints found for/,
)
const noSuchPath = /unexpected endpoint|invalid url|cannot (post|get) \//i
const tooFast = /rate[_ ]limit|too many requests/i
const overloaded = /overloaded|server_error|"api_error"|service.unavailable|insufficient_system_resource/i

/** The one sentence for a provider's error. Statuses and wordings differ so much that both are read. */
export function refusalFault(refusal: Refusal, endpoint: Endpoint): Fault {
  const json = parseJson(refusal.body)
  const isPage = refusal.body.trimStart().startsWith('<')
  const said = isPage ? 'a web page' : json === undefined ? refusal.body : messageIn(json)
  const reason =
    [refusal.status && `HTTP ${refusal.status}`, said.trim()].filter(Boolean).join(': ') || 'no reason given'
  const body = isPage ? '' : json === undefined ? refusal.body : JSON.stringify(json)
  const status = refusal.status ?? statusIn(json)
  const waitMs = waitHintMs(refusal.headers, body)
  const name = nameOf(status, body, waitMs, endpoint)
  if (name === 'noApi') return noApiFault(endpoint, reason)

  const details: FaultDetails = refusal.status ? { reason, status: refusal.status } : { reason }
  if (name === 'failed' && refusal.status) return endpointFault('refused', endpoint, details)
  if (waitMs === undefined || (name !== 'rateLimited' && name !== 'unavailable')) {
    return endpointFault(name, endpoint, details)
  }
  if (waitMs <= longestWaitMs) return endpointFault(name, endpoint, { ...details, waitMs })
  return endpointFault('comeBackLater', endpoint, { ...details, ...describeWait(waitMs) })
}

function nameOf(status: number, body: string, waitMs: number | undefined, { key, model }: Endpoint): ModelFaultName {
  // Gemini words a limit for each minute as a spent quota, and hints at a short wait even when the day's is spent.
  const waitHelps = waitMs !== undefined && (waitMs > longestWaitMs || !outForToday.test(body))
  if (status === 402 || (outOfCredit.test(body) && !waitHelps)) return 'quota'
  if (status === 429) return outForToday.test(body) && waitMs === undefined ? 'quota' : 'rateLimited'
  if (status === 413 || tooLong.test(body)) return 'overflow'
  if (status === 401 || keyNotValid.test(body)) return key ? 'wrongKey' : 'keyNeeded'
  if (status === 407) return 'proxyFailed'
  if (noSuchPath.test(body)) return 'noApi'
  if (model && noSuchModel.test(body)) return 'missingModel'
  if (status === 405 || status === 501 || (status === 404 && !/model|endpoints/i.test(body))) return 'noApi'
  if (tooFast.test(body)) return 'rateLimited'
  if (status === 408 || status >= 500 || overloaded.test(body)) return 'unavailable'
  return 'failed'
}

/** The human part of an error, in any of the shapes that servers give it. */
function messageIn(json: unknown, depth = 0): string {
  if (typeof json === 'string' || depth > 4) return asText(json)
  const { error, errors, message, msg, detail, metadata, code, type } = asObject(Array.isArray(json) ? json[0] : json)
  const parts = [error ?? errors ?? detail, message ?? msg, asObject(metadata).raw]
  const texts = parts.map((part) => (part ? messageIn(parseJson(asText(part)) ?? part, depth + 1) : ''))
  return texts.filter(Boolean).join(': ') || asText(code) || asText(type)
}

/** Gateways put the upstream's status in an error that comes in mid-stream. */
function statusIn(json: unknown): number {
  const code = Number(asObject(asObject(json).error ?? json).code)
  return code >= 400 && code < 600 ? code : 0
}
