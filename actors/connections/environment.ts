import { connectionFault, type ProviderAccess } from '../../contracts/connection.ts'
import { type Preset, presets } from '../../contracts/presets.ts'
import { normaliseUrl } from '../model/endpoint.ts'

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined

/** The first of a preset's usual variables that holds a key. */
export const keyVariableOf = (preset: Preset): string | undefined => preset.keyVariables?.find(variable)

/** The key in this variable, with the address that the environment means it for. */
export function providerInEnvironment(preset: Preset, keyVariable: string): ProviderAccess {
  const key = variable(keyVariable)
  const stem = keyVariable.replace(/_API_KEY$/, '')
  const names = [`${stem}_BASE_URL`, `${stem}_API_BASE`, `${stem}_API_HOST`, `GOOGLE_${stem}_BASE_URL`]
  const moved = names.map(variable).find(Boolean)
  const url = moved ? withVersion(normaliseUrl(moved), preset) : preset.url
  // Servers that copy OpenAI mostly speak only Chat Completions.
  if (new URL(url).origin !== new URL(preset.url).origin) {
    return { protocol: preset.protocol === 'openai-responses' ? 'openai-chat' : preset.protocol, url, key }
  }
  const owner = presets.find(({ keyPrefix }) => keyPrefix && key?.startsWith(keyPrefix))
  if (owner && owner !== preset) throw connectionFault('foreignKey', { variable: keyVariable, owner: owner.label[0] })
  return { protocol: preset.protocol, url, key }
}

/** Anthropic's and Google's own clients add the version to the address in their variables; OpenAI's does not. */
function withVersion(address: string, preset: Preset): string {
  const url = new URL(address)
  if (!['anthropic', 'gemini'].includes(preset.id) || /\/v\d/.test(url.pathname)) return address
  return url.origin + url.pathname.replace(/\/$/, '') + new URL(preset.url).pathname + url.search
}

/** Where a local server is. Its variable is read as Ollama reads its own, and `off` means nowhere. */
export function localUrl(preset: Preset): string | undefined {
  const given = preset.hostVariable && variable(preset.hostVariable)
  if (!given) return preset.url
  if (given === 'off') return undefined
  const hasScheme = given.includes('://')
  const url = new URL(normaliseUrl(hasScheme ? given : `http://${given.replace(/^:(?=\d)/, '127.0.0.1:')}`))
  if (!hasScheme && !/:\d+(\/|$)/.test(given)) url.port = new URL(preset.url).port
  if (url.hostname === '0.0.0.0' || url.hostname === '[::]') url.hostname = '127.0.0.1'
  return `${url.origin}${url.pathname.replace(/(\/v1)?\/?$/, '')}/v1`
}
