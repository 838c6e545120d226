import { discover, requirePreset } from '../../actors/connections/discover.ts'
import { localUrl, providerInEnvironment } from '../../actors/connections/environment.ts'
import type { Offer, ProviderAccess } from '../../contracts/connection.ts'
import { presets } from '../../contracts/presets.ts'
import { answer } from './answer.ts'
import { out } from './terminal.ts'

export function showPresets(options: { json?: true }): Promise<void> {
  const listed = presets.map(({ id, label, protocol, url, keyVariables = [], keysPage }) => {
    return { id, name: label[0], protocol, url, keyVariables, keysPage }
  })
  const rows = listed.map(({ id, name, protocol, url }) => [id, name, protocol, url])
  return answer(options, listed, () => out.table(['PRESET', 'PROVIDER', 'PROTOCOL', 'URL'], rows))
}

/** It looks in this command's own environment, which need not be that of the Troupe that owns the data folder. */
export async function showOffers(options: { json?: true }): Promise<void> {
  await answer(options, await discover(), describeOffers)
}

/** Where a preset leads. A key from the provider's usual variable goes where the environment means it to. */
export function addressOf(
  id: string,
  { url, keyEnv = '' }: { url?: string; keyEnv?: string },
): Partial<ProviderAccess> & { local?: boolean } {
  const preset = requirePreset(id)
  if (!url && preset.keyVariables?.includes(keyEnv)) return providerInEnvironment(preset, keyEnv)
  return { protocol: preset.protocol, url: url ?? localUrl(preset), local: Boolean(preset.hostVariable) }
}

function describeOffers(offers: Offer[]): void {
  if (offers.length === 0) return out.line('No key is in the environment, and neither Ollama nor LM Studio answers.')
  const rows = offers.map(({ preset, url, variable, model }) => {
    const command = `troupe connection add ${preset} --preset ${preset}`
    if (variable) return [variable, url, `${command} --key-env ${variable}`]
    return [model ?? 'no chat model', url, model ? command : '']
  })
  out.table(['FOUND', 'URL', 'TO CONNECT'], rows)
}
