import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { localUrl } from '../../actors/connections/environment.ts'
import { connections } from '../../contracts/connection.ts'
import { presetNamed, presets } from '../../contracts/presets.ts'
import { suggestModels } from '../../contracts/suggest-models.ts'
import { modelSaying } from '../conversation/chat.ts'
import { product } from '../support/product.ts'
import { scriptedImages } from '../support/scripted-images.ts'
import { refuse, say } from '../support/scripted-model.ts'
import { stage } from '../support/stage.ts'

const key = 'sk-private-4c1d9e07aa'
const listing = (...ids) => ids.map((id) => ({ id }))

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_API_|_BASE_URL$/.test(name)) vi.stubEnv(name, undefined)
  set({ TROUPE_KEY_STORE: 'file', OLLAMA_HOST: 'off', LM_STUDIO_HOST: 'off' })
})
afterEach(() => vi.unstubAllEnvs())

function set(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
}

async function open(variables = {}) {
  set(variables)
  const scene = await stage({ cast: new URL('cast.ts', import.meta.url) })
  return (type, input = {}) => scene.ask(connections.at(), type, input)
}

test('a key in the environment is offered without being shown, and goes to its base URL once adopted', async () => {
  const model = await modelSaying([], { models: listing('gpt-4o', 'gpt-5', 'gpt-image-1', 'text-embedding-3-small') })
  const ask = await open({ OPENAI_API_KEY: key, OPENAI_BASE_URL: `${model.url}/` })
  expect(await ask('discover')).toEqual([{ preset: 'openai', url: model.url, variable: 'OPENAI_API_KEY' }])
  expect([model.internal, await ask('list')]).toEqual([[], []])
  const saved = { name: 'OpenAI', protocol: 'openai-chat', model: 'gpt-5', isDefault: true, hasKey: true }
  expect(await ask('adopt', { preset: 'openai' })).toMatchObject(saved)
  expect(model.internal[0].headers.authorization).toBe(`Bearer ${key}`)
  expect((await ask('adopt', { preset: 'openai' })).name).toBe('OpenAI 2')
})

test("Anthropic's base URL is read as its own clients read it, without the version", async () => {
  const model = await modelSaying([], { protocol: 'anthropic' })
  const ask = await open({ ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: new URL(model.url).origin })
  expect(await ask('adopt', { preset: 'anthropic' })).toMatchObject({ protocol: 'anthropic', url: model.url })
})

test("a key with a broken base URL, or in another provider's variable, is not offered", async () => {
  const ask = await open({ DEEPSEEK_API_KEY: key, DEEPSEEK_BASE_URL: 'not a url', OPENAI_API_KEY: 'sk-or-v1-0f3a' })
  expect(await ask('discover')).toEqual([])
})

test('local servers are offered with their best chat model, and one that has stopped is not', async () => {
  const ollama = await modelSaying([], { models: listing('all-minilm:latest', 'gemma:2b', 'qwen3:8b') })
  const studio = await modelSaying([], { models: listing('text-embedding-nomic') })
  const ask = await open({ OLLAMA_HOST: new URL(ollama.url).host, LM_STUDIO_HOST: studio.url })
  expect(await ask('discover')).toEqual([
    { preset: 'ollama', url: ollama.url, model: 'qwen3:8b' },
    { preset: 'lmstudio', url: studio.url },
  ])
  await expect(ask('adopt', { preset: 'lmstudio' })).rejects.toMatchObject({ code: 'connection.noSuitableModel' })
  expect(await ask('adopt', { preset: 'ollama' })).toMatchObject({ model: 'qwen3:8b', hasKey: false })
  await studio.close()
  expect(await ask('discover')).toHaveLength(1)
})

test.each([
  ['0.0.0.0', 'http://127.0.0.1:11434/v1'],
  [':8000', 'http://127.0.0.1:8000/v1'],
  ['box.invalid:80', 'http://box.invalid/v1'],
  ['https://box.invalid/ollama/', 'https://box.invalid/ollama/v1'],
])('OLLAMA_HOST=%s means %s', (value, url) => {
  set({ OLLAMA_HOST: value })
  expect(localUrl(presetNamed('ollama'))).toBe(url)
})

test('a connection that fails its test is not saved, and a model that the account lacks is passed over', async () => {
  const lacking = refuse(404, { error: { code: 'model_not_found' } })
  const internal = [refuse(401, { error: { message: 'No' } }), lacking, say('OK')]
  const model = await modelSaying([], { internal, models: listing('gpt-4o', 'gpt-5') })
  const ask = await open()
  const draft = { name: 'mine', protocol: 'openai-chat', url: model.url, key, preset: 'openai' }
  await expect(ask('setUp', draft)).rejects.toMatchObject({ code: 'model.wrongKey' })
  expect(await ask('list')).toEqual([])
  expect((await ask('setUp', draft)).model).toBe('gpt-4o')
})

test.each([
  ['openai', 'gpt-5.1', ['gpt-5', 'gpt-5.1-codex', 'gpt-5-pro', 'gpt-4o', 'whisper-1']],
  ['anthropic', 'claude-sonnet-4-5-20250929', ['claude-sonnet-4-20250514', 'claude-opus-4-1-20250805']],
  ['gemini', 'models/gemini-2.5-flash', ['models/gemini-2.5-flash-image', 'models/gemini-2.0-flash']],
  ['openai-images', 'gpt-image-1', ['dall-e-3', 'gpt-5', 'gpt-image-1-mini']],
])('the preset %s starts with %s', (id, best, others) => {
  const preset = presetNamed(id)
  expect(suggestModels(listing(...others, best), preset.protocol, preset)[0].id).toBe(best)
})

test('an image connection is tested for free, and is never the default nor used for chat', async () => {
  const images = await scriptedImages()
  const ask = await open()
  const painter = { name: 'painter', ...images.access }
  expect((await ask('setUp', painter)).isDefault).toBe(false)
  expect(images.requests).toEqual([])
  await expect(ask('resolve')).rejects.toMatchObject({ code: 'connection.none' })
  for (const type of ['resolve', 'setDefault', 'save']) {
    await expect(ask(type, { ...painter, makeDefault: true })).rejects.toMatchObject({ code: 'connection.notForChat' })
  }
})

test('the command that "discover" prints connects the model', async () => {
  const model = await modelSaying()
  const { run, json } = product({ env: { DEEPSEEK_API_KEY: key, DEEPSEEK_BASE_URL: model.url } })
  expect(await json(['connection', 'presets'])).toHaveLength(presets.length)
  const { stdout } = await run(['connection', 'discover'])
  expect(stdout).not.toContain(key)
  const command = stdout.match(/troupe (.*)/)[1].split(' ')
  expect(await json(command)).toMatchObject({ url: model.url, model: 'scripted', hasKey: true })
  for (const wrong of [
    ['--preset', 'nobody'],
    ['--url', model.url],
  ]) {
    expect((await run(['connection', 'add', 'other', ...wrong])).code).toBe(2)
  }
})
