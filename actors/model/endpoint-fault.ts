import type { Fault, FaultDetails } from '../../contracts/fault.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import { type Endpoint, withPath } from './endpoint.ts'

export type ModelFaultName = keyof typeof modelFault.wordings

const longestReason = 300

/** A fault that names the endpoint. Its `reason` may be anything that a server said. */
export function endpointFault(name: ModelFaultName, endpoint: Endpoint, details: FaultDetails = {}): Fault {
  const { url, model = '', protocol, key } = endpoint
  const reason = printable(String(details.reason ?? ''), key)
  const make = modelFault as (name: ModelFaultName, details: FaultDetails) => Fault
  return make(name, { ...details, url: url.href, model, protocol, reason })
}

/** For an address at which something answers, but no model API. */
export function noApiFault(endpoint: Endpoint, reason: string): Fault {
  if (/\/v\d/.test(endpoint.base.pathname)) return endpointFault('noApi', endpoint, { reason })
  return endpointFault('noApiWithoutVersion', endpoint, { reason, suggestion: withPath(endpoint.base, '/v1').href })
}

/** One short line with no control characters, no password of a URL and no key, whether whole, cut or masked. */
export function printable(said: string, key: string | undefined): string {
  const line = withoutKey(said, key)
    .slice(0, longestReason * 4)
    .replace(/\/\/[^\s/]*@/g, '//')
    .replace(/[\w-]*\*{3,}[\w-]*/g, '[key]')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[.。]$/, '')
  return line.length > longestReason ? `${line.slice(0, longestReason).toWellFormed()}…` : line
}

function withoutKey(text: string, key: string | undefined): string {
  if (!key) return text
  // A placeholder such as "x" must not be cut out of the words that hold it.
  if (key.length < 12) return text.replace(new RegExp(`(?<![a-z])${RegExp.escape(key)}(?![a-z])`, 'g'), '[key]')
  const forms = [key, encodeURIComponent(key), key.slice(0, 12)].map((form) => RegExp.escape(form))
  return text.replace(new RegExp(`(${forms.join('|')})[\\w-]*`, 'g'), '[key]')
}
