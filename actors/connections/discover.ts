import { connectionFault, type Offer, type ProviderAccess } from '../../contracts/connection.ts'
import { Fault } from '../../contracts/fault.ts'
import { type Preset, presetNamed, presets } from '../../contracts/presets.ts'
import { suggestModels } from '../../contracts/suggest-models.ts'
import { listModels } from '../model/list-models.ts'
import { keyVariableOf, localUrl, providerInEnvironment } from './environment.ts'

const probeMs = 1500

/** The keys in this process's environment, and the local servers that answer. Only those servers are called. */
export async function discover(): Promise<Offer[]> {
  const forChat = presets.filter(({ protocol }) => protocol !== 'openai-images')
  const offers = await Promise.all(forChat.map(offerOf))
  return offers.filter((offer) => offer !== undefined)
}

export function requirePreset(id: string): Preset {
  const preset = presetNamed(id)
  if (!preset) throw connectionFault('unknownPreset', { id })
  return preset
}

/** What stands behind the offer of a preset, the key included. */
export function offeredProvider(preset: Preset): ProviderAccess {
  const variable = keyVariableOf(preset)
  if (variable) return providerInEnvironment(preset, variable)
  const url = preset.hostVariable && localUrl(preset)
  if (!url) throw connectionFault('notOffered', { provider: preset.label[0] })
  return { protocol: preset.protocol, url }
}

async function offerOf(preset: Preset): Promise<Offer | undefined> {
  const variable = keyVariableOf(preset)
  const signal = AbortSignal.timeout(probeMs)
  try {
    const provider = offeredProvider(preset)
    const offer = { preset: preset.id, url: provider.url }
    if (variable) return { ...offer, variable }
    const [best] = suggestModels(await listModels(provider, signal), preset.protocol, preset)
    return { ...offer, model: best?.id }
  } catch (error) {
    if (error instanceof Fault || signal.aborted) return undefined
    throw error
  }
}
