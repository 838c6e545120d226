import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { defineFaults } from './fault.ts'
import { ModelAccess, ModelSettings, Prices, protocols } from './model.ts'

const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(100))

/** The protocols for chat, and the one for images. */
export const connectionProtocols = [...protocols, 'openai-images'] as const
export type ConnectionProtocol = (typeof connectionProtocols)[number]

export const ConnectionSettings = z.extend(ModelSettings, {
  protocol: z.enum(connectionProtocols),
  /** US dollars for one image, from a model that is not priced by the token. */
  imagePrice: z.optional(Prices.shape.input),
})
export type ConnectionSettings = z.infer<typeof ConnectionSettings>

export const ConnectionAccess = z.extend(ConnectionSettings, { key: ModelAccess.shape.key })
export type ConnectionAccess = z.infer<typeof ConnectionAccess>

/** A saved model connection. Its key is kept elsewhere. */
export const Connection = z.extend(ConnectionSettings, {
  name: z.string(),
  isDefault: z.boolean(),
  hasKey: z.boolean(),
})
export type Connection = z.infer<typeof Connection>

/** Enough to ask a provider which models it has. */
export const ProviderAccess = z.pick(ConnectionAccess, { protocol: true, url: true, key: true })
export type ProviderAccess = z.infer<typeof ProviderAccess>

export const ListedModel = z.object({
  id: z.string(),
  contextWindow: z.optional(z.number()),
  prices: z.optional(Prices),
})
export type ListedModel = z.infer<typeof ListedModel>

/** Where a key that is saved now goes. */
export const KeyStoreStatus = z.object({ kind: z.enum(['keychain', 'file']), path: z.optional(z.string()) })
export type KeyStoreStatus = z.infer<typeof KeyStoreStatus>

/** A way to connect in one step: the key in `variable`, or a local server, with its best chat model if it has any. */
export const Offer = z.object({
  preset: z.string(),
  url: z.string(),
  variable: z.optional(z.string()),
  model: z.optional(z.string()),
})
export type Offer = z.infer<typeof Offer>

const Saving = z.extend(ConnectionSettings, { name, key: z.nullish(z.string()), makeDefault: z.optional(z.boolean()) })

export const connections = defineContract('connections', {
  list: { input: z.object({}), output: z.array(Connection) },
  /** Adds or replaces a connection. Without `key` it keeps the one it has; `null` removes it. */
  save: { input: Saving, output: Connection },
  /** Saves a connection only if it passes a test. Without `model`, it chooses one by the taste of `preset`. */
  setUp: {
    input: z.extend(Saving, { model: z.optional(ModelSettings.shape.model), preset: z.optional(z.string()) }),
    output: Connection,
  },
  /** What the owner's environment offers. No key is sent anywhere, nor is one in the answer. */
  discover: { input: z.object({}), output: z.array(Offer) },
  /** Sets up the offer of this preset, under a name that is free. */
  adopt: { input: z.object({ preset: z.string() }), output: Connection },
  remove: { input: z.object({ name }), output: z.void() },
  setDefault: { input: z.object({ name }), output: z.void() },
  /** Makes a real, tiny call with the named connection or the default; or with `access`, and the named one's key. */
  test: {
    input: z.object({ name: z.optional(name), access: z.optional(ConnectionAccess) }),
    output: z.object({ url: z.string(), model: z.string(), durationMs: z.number(), reply: z.string() }),
  },
  /** What the provider offers. The provider is chosen as in `test`. */
  models: {
    input: z.object({ name: z.optional(name), access: z.optional(ProviderAccess) }),
    output: z.array(ListedModel),
  },
  keyStore: { input: z.object({}), output: KeyStoreStatus },
  /** For actors only, since the answer holds the key. Without a name it is the default. */
  resolve: {
    input: z.object({ name: z.optional(name) }),
    output: z.object({ name: z.string(), access: ModelAccess }),
  },
  /** The same, of the connection that makes images. */
  resolveImages: { input: z.object({}), output: ConnectionAccess },
})

export const connectionFault = defineFaults('connection', {
  none: {
    en: 'No model is connected; run "troupe connection add", or set TROUPE_MODEL_URL and TROUPE_MODEL.',
    zh: '尚未连接模型；请运行 "troupe connection add"，或设置 TROUPE_MODEL_URL 和 TROUPE_MODEL。',
    badInput: true,
  },
  noDefault: {
    en: 'No connection is the default; choose one with "troupe connection use NAME".',
    zh: '没有默认连接；请用 "troupe connection use NAME" 选择一个。',
    badInput: true,
  },
  notFound: {
    en: 'There is no connection "{name}"; "troupe connection list" shows those that exist.',
    zh: '找不到连接“{name}”；可运行 "troupe connection list" 查看现有连接。',
    badInput: true,
  },
  notForChat: {
    en: 'The connection "{name}" makes images and cannot chat; choose another.',
    zh: '连接“{name}”用于生成图片，不能用于对话；请选择其他连接。',
    badInput: true,
  },
  noneForImages: {
    en: 'No connection makes images; add one with the protocol openai-images.',
    zh: '没有可生成图片的连接；请添加一个协议为 openai-images 的连接。',
  },
  unknownPreset: {
    en: 'There is no preset "{id}"; "troupe connection presets" lists them.',
    zh: '没有名为“{id}”的预设；可运行 "troupe connection presets" 查看。',
    badInput: true,
  },
  incomplete: {
    en: 'Give --preset, or both --url and --model.',
    zh: '请提供 --preset，或同时提供 --url 和 --model。',
    badInput: true,
  },
  notOffered: {
    en: 'The environment has neither a key nor an address for {provider}.',
    zh: '环境变量中没有 {provider} 的密钥或地址。',
    badInput: true,
  },
  foreignKey: {
    en: '{variable} holds a key of {owner}, so it is not sent to another provider; use the preset of {owner}.',
    zh: '{variable} 中是 {owner} 的密钥，不会发送给其他服务商；请使用 {owner} 的预设。',
    badInput: true,
  },
  noSuitableModel: {
    en: '{url} lists no model that suits this connection; install one there, or name the model yourself.',
    zh: '{url} 没有列出适合此连接的模型；请先在那里安装模型，或自行指定模型。',
  },
  keyForOtherOrigin: {
    en: 'The key of "{name}" was saved for {from}, so it is not sent to {to}; give a key for the new address, or remove the key.',
    zh: '“{name}”的密钥是为 {from} 保存的，不会发送给 {to}；请为新地址提供密钥，或移除密钥。',
    badInput: true,
  },
  keyLost: {
    en: 'The key of "{name}" is no longer where it was saved; give it again with "troupe connection add".',
    zh: '“{name}”的密钥已不在保存的位置；请用 "troupe connection add" 重新提供。',
  },
  keyLeft: {
    en: '"{name}" no longer uses its key, but the key could not be deleted from {place}; delete it there yourself.',
    zh: '“{name}”已不再使用其密钥，但无法从 {place} 中删除该密钥；请自行删除。',
  },
  keychainUnavailable: {
    en: 'The system keychain cannot be used ({reason}); unlock it, or set TROUPE_KEY_STORE=file and save the key again.',
    zh: '无法使用系统钥匙串（{reason}）；请将它解锁，或设置 TROUPE_KEY_STORE=file 后重新保存密钥。',
  },
  keyFileDamaged: {
    en: 'The key file {path} is damaged and has been left as it is; repair it, or move it away and save the keys again.',
    zh: '密钥文件 {path} 已损坏，Troupe 未作任何改动；请修复它，或将它移走后重新保存密钥。',
  },
  unknownKeyStore: {
    en: 'TROUPE_KEY_STORE is "{value}", but it can only be "file" or "keychain".',
    zh: 'TROUPE_KEY_STORE 的值是“{value}”，但它只能是 "file" 或 "keychain"。',
    badInput: true,
  },
})
