import { execFile, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { promisify } from 'node:util'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { normaliseUrl } from '../../actors/model/endpoint.ts'
import { classify, wasRefused } from '../../actors/model/failure.ts'
import { proxyApplies } from '../../actors/model/http.ts'
import { listModels } from '../../actors/model/list-models.ts'
import { temporaryFolder } from '../support/folders.ts'
import { chunk } from '../support/scripted-wires.ts'
import { attempt, faultOf, modelSaying, replyTo, serving } from './calling.ts'

const greet = (_, response) => response.end(chunk({ content: 'Hi' }, 'stop'))

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined)
})
afterEach(() => vi.unstubAllEnvs())

describe('a URL', () => {
  test.each([
    [' https://api.example.com/v1/ \n', 'https://api.example.com/v1'],
    ['https://api.example.com/v1/chat/completions/', 'https://api.example.com/v1'],
    ['https://api.example.com//v1/messages#top', 'https://api.example.com/v1'],
    ['https://api.example.com', 'https://api.example.com'],
    ['https://example.com/openai/responses?api-version=1', 'https://example.com/openai?api-version=1'],
    ['api.example.com/v4', 'https://api.example.com/v4'],
    ['localhost:11434/v1', 'http://localhost:11434/v1'],
    ['192.168.1.5:8080', 'http://192.168.1.5:8080'],
    ['[::1]:8080/v1', 'http://[::1]:8080/v1'],
  ])('%j becomes %s', (typed, url) => {
    expect([normaliseUrl(typed), normaliseUrl(url)]).toEqual([url, url])
  })

  test.each([
    'not a url',
    '/v1',
    'https//example.com',
    'ftp://me:secret@example.com',
    'https://me:secret@example.com',
    'https://example.com?key=secret',
  ])('%j is refused, and no secret in it is repeated', (typed) => {
    expect(() => normaliseUrl(typed)).toThrow(
      expect.objectContaining({ badInput: true, message: expect.not.stringContaining('secret') }),
    )
  })

  test('keeps its query, and gets no /v1', async () => {
    const paths = []
    const { access, origin } = await serving((request, response) => greet(paths.push(request.url), response))
    await replyTo({ ...access, url: `${origin}/chat/completions?api-version=1` })
    expect(paths).toEqual(['/chat/completions?api-version=1'])
  })
})

describe('a connection', () => {
  test('that is refused is final, unbilled, and names the URL', async () => {
    const { server, access } = await serving(greet)
    await once(server.close(), 'close')
    const fault = await faultOf(access)
    expect(fault.message).toContain(`Nothing answers at ${access.url}/chat/completions (the connection was refused)`)
    expect([classify(fault).kind, wasRefused(fault)]).toEqual(['fatal', true])
  })

  test('that is reset is worth another try, which is left to the caller', async () => {
    const handler = vi.fn((request) => request.socket.resetAndDestroy())
    const fault = await faultOf((await serving(handler)).access)
    expect([classify(fault).kind, wasRefused(fault), handler.mock.calls.length]).toEqual(['retry', false, 1])
  })

  test('that is lost in mid-reply keeps the text', async () => {
    const { access } = await serving((_, response) =>
      response.write(chunk({ content: 'half' }), () => response.socket.end()),
    )
    expect(await attempt(access)).toMatchObject({ text: 'half', error: { code: 'model.dropped' } })
  })

  test('is kept for the next call, and replaced unnoticed if it has gone stale', async () => {
    const sockets = []
    const { access } = await serving(({ socket }, response) =>
      sockets.push(socket) === 2 ? socket.destroy() : greet(socket, response),
    )
    await replyTo(access)
    expect((await replyTo(access)).text).toBe('Hi')
    expect(sockets.map((socket) => socket === sockets[0])).toEqual([true, true, false])
  })

  test('by https to a plain server says so', async () => {
    const { access } = await serving(greet)
    expect((await faultOf({ ...access, url: access.url.replace('http', 'https') })).code).toBe('model.wrongScheme')
  })
})

describe('a redirect', () => {
  const redirecting = (location) =>
    serving((request, response) =>
      request.url === '/moved' ? greet(request, response) : response.writeHead(307, { location }).end(),
    )

  test('is followed within the origin, but not for ever', async () => {
    expect((await replyTo((await redirecting('/moved')).access)).text).toBe('Hi')
    expect((await faultOf((await redirecting('/round')).access)).code).toBe('model.redirected')
  })

  test('to another origin takes nothing there', async () => {
    const elsewhere = vi.fn(greet)
    const { origin } = await serving(elsewhere)
    expect((await faultOf((await redirecting(`${origin}/v2`)).access)).message).toContain(`redirects to ${origin}/v2`)
    expect(elsewhere).not.toHaveBeenCalled()
  })
})

describe('a proxy', () => {
  test.each([
    ['https://example.com', { HTTPS_PROXY: 'p:1' }, true],
    ['https://example.com', { https_proxy: 'p:1' }, true],
    ['https://example.com', { all_proxy: 'p:1' }, true],
    ['https://example.com', { HTTP_PROXY: 'p:1' }, false],
    ['http://localhost:1', { ALL_PROXY: 'p:1' }, false],
    ['http://127.8.0.1', { ALL_PROXY: 'p:1' }, false],
    ['http://[::1]:1', { ALL_PROXY: 'p:1' }, false],
    ['http://[::ffff:127.0.0.1]', { ALL_PROXY: 'p:1' }, false],
    ['https://api.example.com', { ALL_PROXY: 'p:1', NO_PROXY: 'other.test, Example.com' }, false],
    ['https://api.example.com', { ALL_PROXY: 'p:1', no_proxy: '*.example.com:443' }, false],
    ['https://api.example.com', { ALL_PROXY: 'p:1', no_proxy: '.example.com:8443' }, true],
    ['https://notexample.com', { ALL_PROXY: 'p:1', NO_PROXY: 'example.com' }, true],
    ['http://10.1.2.3', { ALL_PROXY: 'p:1', NO_PROXY: '10.0.0.0/99,10.0.0.0/8' }, false],
    ['http://10.1.2.3', { ALL_PROXY: 'p:1', NO_PROXY: '*' }, false],
  ])('for %s with %j applies: %s', (url, variables, applies) => {
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
    expect(proxyApplies(new URL(url))).toBe(applies)
  })

  test('carries calls to remote hosts, and none to loopback', async () => {
    const seen = []
    const proxy = await serving(({ url, headers }, response) =>
      greet(seen.push([url, headers['proxy-authorization']]), response),
    )
    vi.stubEnv('ALL_PROXY', `me:50%@127.0.0.1:${proxy.port}`)
    await replyTo({ ...proxy.access, url: 'http://model.invalid/v1' })
    await replyTo((await modelSaying([])).access)
    expect(seen).toEqual([['http://model.invalid/v1/chat/completions', `Basic ${btoa('me:50%')}`]])
  })

  test('that refuses a tunnel is blamed, without its password', async () => {
    const proxy = await serving(greet)
    proxy.server.on('connect', (_, socket) => socket.end('HTTP/1.1 407 Who are you\r\n\r\n'))
    vi.stubEnv('HTTPS_PROXY', `http://me:secret@127.0.0.1:${proxy.port}`)
    const fault = await faultOf({ ...proxy.access, url: 'https://model.invalid/v1' })
    expect([fault.code, fault.message.includes('407')]).toEqual(['model.proxyFailed', true])
    expect(JSON.stringify(fault)).not.toContain('secret')
  })

  test('of a kind that cannot be used is named, not bypassed', async () => {
    const { access, port } = await serving(greet)
    vi.stubEnv('ALL_PROXY', `socks5://127.0.0.1:${port}`)
    expect((await faultOf({ ...access, url: 'https://model.invalid' })).message).toMatch(/^ALL_PROXY does not name/)
  })
})

describe.skipIf(spawnSync('openssl', ['version']).status !== 0)('a private certificate (needs openssl)', () => {
  async function secureServer() {
    const cwd = temporaryFolder()
    const command =
      'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:model.invalid'
    spawnSync('openssl', command.split(' '), { cwd })
    const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(path.join(cwd, name)))
    const served = await serving(
      (_, response) => response.end('{"data":[{"id":"safe"}]}'),
      https.createServer({ key, cert }),
    )
    return { ...served, url: `https://127.0.0.1:${served.port}`, certificate: path.join(cwd, 'cert') }
  }

  /** Certificates are read once in a process. */
  async function listInNewProcess(url, variables) {
    const code = `const { listModels } = await import('${new URL('../../actors/model/list-models.ts', import.meta.url)}')
      console.log((await listModels({ protocol: 'openai-chat', url: '${url}' }, new AbortController().signal))[0].id)`
    const env = { ...process.env, ...variables }
    return (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { env })).stdout.trim()
  }

  test('is refused until it is trusted', async () => {
    const { access, url, certificate } = await secureServer()
    expect((await faultOf({ ...access, url })).code).toBe('model.untrusted')
    expect(await listInNewProcess(url, { NODE_EXTRA_CA_CERTS: certificate })).toBe('safe')
  })

  test.runIf(process.platform === 'linux')("is trusted from the system's store, through a proxy's tunnel", async () => {
    const { port, certificate } = await secureServer()
    const proxy = await serving(greet)
    proxy.server.on('connect', (_, socket) => {
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket)
    })
    expect(
      await listInNewProcess('https://model.invalid', { SSL_CERT_FILE: certificate, https_proxy: proxy.origin }),
    ).toBe('safe')
  })
})

describe('the list of models', () => {
  const { signal } = new AbortController()

  test('has context windows and prices where the provider gives them', async () => {
    const models = [
      {
        id: 'router',
        context_length: 200_000,
        pricing: { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' },
      },
      { id: 'auto', pricing: { prompt: '-1', completion: '-1' } },
      { id: 'vllm', max_model_len: 8192 },
    ]
    expect(await listModels((await modelSaying([], 'openai-chat', { models })).access, signal)).toEqual([
      { id: 'auto' },
      { id: 'router', contextWindow: 200_000, prices: { input: 3, output: 15, cacheRead: 0.3 } },
      { id: 'vllm', contextWindow: 8192 },
    ])
  })

  test('is read to its last page', async () => {
    const { access } = await serving(({ url }, response) => {
      const page = url.endsWith('after_id=a')
        ? { data: [{ id: 'b' }] }
        : { data: [{ id: 'a' }], has_more: true, last_id: 'a' }
      response.end(JSON.stringify(page))
    })
    expect(await listModels(access, signal)).toEqual([{ id: 'a' }, { id: 'b' }])
  })

  test('fails as a call does', async () => {
    const { access } = await serving((_, response) => response.writeHead(401).end())
    await expect(listModels(access, signal)).rejects.toMatchObject({ code: 'model.wrongKey' })
  })
})
