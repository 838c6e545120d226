import type { ProviderAccess } from '../../contracts/connection.ts'
import { modelFault } from '../../contracts/model-faults.ts'

/** One address of a provider's API, with what it takes to call it and to word its failures. */
export interface Endpoint {
  /** The connection's own address, without the path of this call. */
  base: URL
  url: URL
  headers: Record<string, string>
  key: string | undefined
  protocol: string
  model: string | undefined
}

const localHost = /^([^.]+|.+\.(local|localhost|lan)|(127|10|0|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3})$/
const pathOfOneCall = /\/(chat\/completions|completions|responses|messages|models|images\/generations)$/

/** The base address of an API, from whatever form of it a user pasted. It never adds `/v1`. */
export function normaliseUrl(typed: string): string {
  const text = typed.trim()
  const hasScheme = text.includes('://')
  const url = URL.parse(hasScheme ? text : `http://${text}`)
  if (!url || !/^https?:$/.test(url.protocol) || /\s|^\/|^https?:?\/[^/]|^https?\/\//i.test(text)) {
    throw modelFault('badUrl', { url: text.replace(/[^/]*@|\?.*/gs, '').slice(0, 200) })
  }
  if (url.username || url.password || /[?&](api[-_]?)?(key|token)=/i.test(url.search)) {
    throw modelFault('secretInUrl', { host: url.host })
  }
  if (!hasScheme && (!localHost.test(url.hostname) || url.port === '443')) url.protocol = 'https:'
  const path = url.pathname.replace(/\/+/g, '/').replace(/\/$/, '')
  return url.origin + path.replace(pathOfOneCall, '') + url.search
}

/** A key without the white space that comes with pasting. An empty one is no key. */
export function cleanKey(pasted: string | undefined): string | undefined {
  const key = pasted?.trim()
  const position = key?.search(/[^\x20-\x7e]/) ?? -1
  if (position >= 0) throw modelFault('badKey', { position: position + 1 })
  return key || undefined
}

export function withPath(base: URL, path: string): URL {
  return new URL(base.origin + base.pathname.replace(/\/$/, '') + path + base.search)
}

export function endpointOf(access: ProviderAccess & { model?: string }, path: string): Endpoint {
  const { protocol, model } = access
  const base = new URL(normaliseUrl(access.url))
  const key = cleanKey(access.key)
  const headers: Record<string, string> = { 'user-agent': 'troupe', 'accept-encoding': 'identity' }
  if (protocol === 'anthropic') headers['anthropic-version'] = '2023-06-01'
  if (key && protocol === 'anthropic') headers['x-api-key'] = key
  // Some of the servers that copy Anthropic's protocol read only this header.
  if (key && !(protocol === 'anthropic' && base.hostname === 'api.anthropic.com')) {
    headers.authorization = `Bearer ${key}`
  }
  return { base, url: withPath(base, path), headers, key, protocol, model }
}
