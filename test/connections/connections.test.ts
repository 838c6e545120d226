import fs from 'node:fs'
import path from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { connections } from '../../contracts/connection.ts'
import { hang, refuse, say, scriptedModel } from '../support/scripted-model.ts'
import { eventually, stage } from '../support/stage.ts'

const key = 'sk-private-4c1d9e07aa'
const settings = { protocol: 'openai-chat', url: 'https://one.invalid/v1', model: 'small' }

beforeEach(() => vi.stubEnv('TROUPE_KEY_STORE', 'file'))
afterEach(() => vi.unstubAllEnvs())

async function open(options = {}) {
  const scene = await stage({ cast: new URL('cast.ts', import.meta.url), ...options })
  const ask = (type, input = {}) => scene.ask(connections.at(), type, input)
  const save = (name, fields = {}) => ask('save', { name, ...settings, ...fields })
  const keyFile = path.join(scene.home, 'keys.json')
  const storedKeys = () => Object.values(JSON.parse(fs.readFileSync(keyFile, 'utf8')))
  return { ...scene, ask, save, keyFile, storedKeys }
}

const failsWith = (answer, code) => expect(answer).rejects.toMatchObject({ code })

test('with no connection, the fault names both ways to make one', async () => {
  const { ask } = await open()
  await expect(ask('resolve')).rejects.toThrow(/troupe connection add.*TROUPE_MODEL_URL and TROUPE_MODEL/)
  for (const type of ['resolve', 'remove', 'setDefault', 'test', 'models']) {
    await failsWith(ask(type, { name: 'nobody' }), 'connection.notFound')
  }
})

test('the first connection is the default until another is chosen', async () => {
  const { ask, save } = await open()
  const defaults = async () => (await ask('list')).filter(({ isDefault }) => isDefault).map(({ name }) => name)
  const saved = await save('b', { url: 'https://one.invalid/v1/chat/completions' })
  expect(saved).toEqual({ name: 'b', ...settings, isDefault: true, hasKey: false })
  await save('a')
  await save('b', { model: 'large' })
  expect(await defaults()).toEqual(['b'])
  await save('c', { makeDefault: true })
  expect(await defaults()).toEqual(['c'])
  await ask('setDefault', { name: 'a' })
  expect(await ask('resolve')).toEqual({ name: 'a', access: settings })
})

test('removing the default does not send conversations to another provider unasked', async () => {
  const { ask, save } = await open()
  await Promise.all([save('local'), save('cloud')])
  await ask('remove', { name: 'local' })
  await failsWith(ask('resolve'), 'connection.noDefault')
})

describe('a key', () => {
  test('outlasts a restart in an owner-only file, and is in no other file or answer', async () => {
    const first = await open({ threads: 'real' })
    const answers = [await first.save('a', { key: ` ${key}\n` }), await first.ask('list')]
    expect(JSON.stringify(answers)).not.toContain(key)
    expect(await first.ask('keyStore')).toEqual({ kind: 'file', path: first.keyFile })
    const files = fs.readdirSync(first.home, { recursive: true }).map((name) => path.join(first.home, name))
    expect(files.filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file).includes(key))).toEqual([
      first.keyFile,
    ])
    if (process.platform !== 'win32') expect(fs.statSync(first.keyFile).mode & 0o777).toBe(0o600)
    await first.close()
    expect((await (await open({ home: first.home })).ask('resolve')).access).toEqual({ ...settings, key })
  })

  test('is kept, replaced or removed as asked, and no old one stays behind', async () => {
    const { ask, save, storedKeys } = await open()
    await save('a', { key })
    await save('a', { url: 'https://one.invalid/v2' })
    expect((await ask('resolve')).access.key).toBe(key)
    await save('a', { key: 'second' })
    expect(storedKeys()).toEqual(['second'])
    expect((await save('a', { key: null })).hasKey).toBe(false)
    await save('b', { key })
    await ask('remove', { name: 'b' })
    expect(storedKeys()).toEqual([])
  })

  test.each(['https://two.invalid/v1', 'http://one.invalid/v1', 'https://one.invalid:8443/v1'])(
    'does not follow its connection to %s',
    async (url) => {
      const { ask, save } = await open()
      await save('a', { key })
      await failsWith(save('a', { url }), 'connection.keyForOtherOrigin')
      expect((await ask('resolve')).access).toEqual({ ...settings, key })
    },
  )

  test('stays with its own address when saves overlap', async () => {
    const { ask, save, storedKeys } = await open()
    const hosts = ['a', 'b', 'c', 'd']
    await Promise.all(hosts.map((host) => save('same', { url: `https://${host}.invalid`, key: host })))
    expect((await ask('resolve')).access).toMatchObject({ url: 'https://d.invalid', key: 'd' })
    expect(storedKeys()).toEqual(['d'])
  })

  test('that cannot be sent, like a URL that is none, saves nothing', async () => {
    const { ask, save } = await open()
    await failsWith(save('a', { key: 'one\ntwo' }), 'model.badKey')
    await failsWith(save('a', { url: 'no such thing' }), 'model.badUrl')
    expect(await ask('list')).toEqual([])
  })

  test('that has gone from its store is reported, not left out', async () => {
    const { ask, save, keyFile } = await open()
    await save('a', { key })
    fs.rmSync(keyFile)
    await failsWith(ask('resolve'), 'connection.keyLost')
  })
})

test.each([`{"a": "${key}`, '', '[]', '{"a":1}'])(
  'the damaged key file %j is reported and left alone',
  async (text) => {
    const { ask, save, keyFile } = await open()
    await save('a', { key })
    fs.writeFileSync(keyFile, text)
    await failsWith(ask('resolve'), 'connection.keyFileDamaged')
    await failsWith(save('b', { key }), 'connection.keyFileDamaged')
    await failsWith(ask('remove', { name: 'a' }), 'connection.keyLeft')
    expect((await save('local')).name).toBe('local')
    expect(fs.readFileSync(keyFile, 'utf8')).toBe(text)
  },
)

test.runIf(process.platform === 'linux')(
  "without a Secret Service, keys go to the file and not to the kernel's keyring",
  async () => {
    const { ask, save, home, storedKeys } = await open()
    vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', `unix:path=${encodeURI(home)}/no-bus`)
    vi.stubEnv('TROUPE_KEY_STORE', undefined)
    expect((await ask('keyStore')).kind).toBe('file')
    await save('a', { key })
    expect(storedKeys()).toEqual([key])
    vi.stubEnv('TROUPE_KEY_STORE', 'keychain')
    await failsWith(save('b', { key }), 'connection.keychainUnavailable')
  },
)

test('a misspelt TROUPE_KEY_STORE is refused', async () => {
  vi.stubEnv('TROUPE_KEY_STORE', 'flie')
  await failsWith((await open()).save('a', { key }), 'connection.unknownKeyStore')
})

describe('a test of a connection', () => {
  test('makes a small real call with the saved key', async () => {
    await using model = await scriptedModel([], { internal: [say('OK')] })
    const { ask, save } = await open()
    await save('a', { url: model.url, key })
    const url = `${model.url}/chat/completions`
    expect(await ask('test', { name: 'a' })).toEqual({
      url,
      model: 'small',
      reply: 'OK',
      durationMs: expect.any(Number),
    })
    expect(model.internal).toMatchObject([
      { headers: { authorization: `Bearer ${key}` }, body: { stream: true, max_tokens: 64 } },
    ])
    expect(await ask('models', { name: 'a' })).toEqual([{ id: 'scripted' }])
  })

  test('suggests /v1 when the address lacks it', async () => {
    await using model = await scriptedModel()
    const { ask } = await open()
    const access = { ...model.access, url: model.url.replace('/v1', '') }
    await expect(ask('test', { access })).rejects.toThrow(`may need to be ${model.url}.`)
    await expect(ask('models', { access })).rejects.toThrow(`may need to be ${model.url}.`)
  })

  test('passes when the provider only wants another wording', async () => {
    const internal = [refuse(400, { error: { message: "Use 'max_completion_tokens' instead." } }), say('OK')]
    await using model = await scriptedModel([], { internal })
    expect((await (await open()).ask('test', { access: model.access })).reply).toBe('OK')
  })

  test('holds up nothing else, and ends when its caller leaves', async () => {
    await using model = await scriptedModel([], { internal: [hang()] })
    const { ask, send, statusOf } = await open()
    const { answer, abandon } = send(connections.at(), 'test', { access: model.access })
    await eventually(() => expect(model.internal).toHaveLength(1))
    expect(await ask('list')).toEqual([])
    abandon()
    await failsWith(answer, 'stop.cancelled')
    await model.internal[0].closed
    expect(statusOf(connections.at()).restarts).toBe(0)
  })
})
