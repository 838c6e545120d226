import { commandLineFault } from '../../contracts/command-line.ts'
import { type ModelAccess, protocols } from '../../contracts/model.ts'

/** The connection that the `TROUPE_MODEL*` variables describe, if they are set. */
export function accessFromEnvironment(): ModelAccess | undefined {
  const { TROUPE_MODEL_URL: url, TROUPE_MODEL: model, TROUPE_API_KEY: key, TROUPE_MODEL_PROTOCOL: value } = process.env
  if (!url && !model) return undefined
  if (!url) throw commandLineFault('halfAConnection', { set: 'TROUPE_MODEL', missing: 'TROUPE_MODEL_URL' })
  if (!model) throw commandLineFault('halfAConnection', { set: 'TROUPE_MODEL_URL', missing: 'TROUPE_MODEL' })
  const protocol = protocols.find((known) => known === (value || 'openai-chat'))
  if (!protocol) throw commandLineFault('unknownProtocol', { value: value ?? '', protocols: protocols.join(', ') })
  return { protocol, url, model, key: key || undefined }
}
