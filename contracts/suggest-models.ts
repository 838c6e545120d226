import type { ConnectionProtocol, ListedModel } from './connection.ts'
import { type Preset, presets } from './presets.ts'

const makesImages = /image|dall-e|flux|diffusion|seedream|cogview|kolors/i
const cannotChat =
  /embed|rerank|\bbge\b|minilm|whisper|tts|speech|audio|transcribe|realtime|moderation|guard|ocr|video|sora|davinci|babbage/i

const undated = (id: string): string => id.replace(/-\d{4,8}$/, '')

/** The listed models that suit the protocol, best first: the preset's own families, then any preset's, newest first. */
export function suggestModels(listed: ListedModel[], protocol: ConnectionProtocol, preset?: Preset): ListedModel[] {
  const suits = (id: string): boolean =>
    protocol === 'openai-images' ? makesImages.test(id) : !makesImages.test(id) && !cannotChat.test(id)
  const families = [...(preset?.prefers ?? []), ...presets.flatMap(({ prefers }) => prefers), /^/]
  const { compare } = new Intl.Collator('en', { numeric: true })
  return listed
    .filter(({ id }) => suits(id))
    .map((model) => ({ model, rank: families.findIndex((family) => family.test(model.id)) }))
    .sort((a, b) => a.rank - b.rank || compare(undated(b.model.id), undated(a.model.id)))
    .map(({ model }) => model)
}
