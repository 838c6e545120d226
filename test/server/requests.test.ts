import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { expect, test } from 'vitest'
import { product } from '../support/product.ts'

/** A server, and a way to send it what fetch would correct or refuse. It gives the status and the fault's code. */
async function setUp() {
  const troupe = product()
  const server = await troupe.serve()
  async function send(line, headers = {}, body = '') {
    const [method, path] = line.split(' ')
    const request = http.request(server.url, {
      method,
      path,
      headers: { authorization: `Bearer ${server.token}`, ...headers },
    })
    const [response] = await once(request.on('error', () => {}).end(body), 'response')
    const answer = JSON.parse(Buffer.concat(await response.toArray()).toString())
    return [response.statusCode, answer.fault?.code ?? answer]
  }
  return { troupe, ...server, send }
}

test('a request needs the token, which only the user can read', async () => {
  const { troupe, token, send } = await setUp()
  for (const authorization of ['', token, `Bearer ${'x'.repeat(token.length)}`]) {
    expect(await send('POST /api/project.list', { authorization })).toEqual([401, 'server.unauthorized'])
  }
  expect(await send('POST /api/project.list')).toEqual([200, []])
  if (process.platform !== 'win32') expect(fs.statSync(path.join(troupe.home, 'owner.json')).mode & 0o077).toBe(0)
})

test('a ticket buys the token once, and nothing else', async () => {
  const { token, send } = await setUp()
  expect(await send('POST /login/ticket', { authorization: '' })).toEqual([401, 'server.unauthorized'])
  const authorization = `Ticket ${(await send('POST /login/ticket'))[1]}`
  expect(await send('POST /api/project.list', { authorization })).toEqual([401, 'server.unauthorized'])
  expect(await send('POST /login/token', { authorization })).toEqual([200, token])
  expect(await send('POST /login/token', { authorization })).toEqual([401, 'server.unauthorized'])
})

test('another Host or Origin is refused, even with the token', async () => {
  const { url, send } = await setUp()
  const host = `rebound.example:${new URL(url).port}`
  for (const headers of [
    { host },
    { host, origin: `http://${host}` },
    { origin: 'https://other.example' },
    { origin: 'null' },
  ]) {
    expect(await send('POST /api/project.list', headers)).toEqual([403, 'server.foreign'])
    expect(await send('GET /', headers)).toEqual([403, 'server.foreign'])
  }
  expect(await send('POST /api/project.list', { origin: url })).toEqual([200, []])
})

test('a bad body is refused with its cause, and the server goes on', async () => {
  const { send } = await setUp()
  expect(await send('POST /api/run', {}, '{"prompt":')).toEqual([400, 'server.notJson'])
  expect(await send('POST /api/run', {}, Buffer.from('{"prompt":"café"}', 'latin1'))).toEqual([400, 'server.notJson'])
  for (const body of ['null', '{"prompt":1}', '{"prompt":"hello","cdw":"/"}']) {
    expect(await send('POST /api/run', {}, body)).toEqual([400, 'general.invalid'])
  }
  expect(await send('POST /api/run', {}, Buffer.alloc(65 * 2 ** 20))).toEqual([413, 'server.tooLarge'])
  expect(await send('POST /api/project.list', {}, '\ufeff{}')).toEqual([200, []])
})

test('only the declared procedures and the files of the page can be reached', async () => {
  const { send } = await setUp()
  const procedures = ['connection.resolve', 'connections.resolve', 'conversation.enqueue', 'constructor', '']
  const files = [
    '/api/status',
    '/../main.cjs',
    '/../../package.json',
    '/..%2f..%2fa.js',
    '/../ui/index.html',
    '//index.html',
  ]
  for (const line of [
    ...procedures.map((name) => `POST /api/${name}`),
    ...files.map((file) => `GET ${file}`),
    'PUT /api/status',
  ]) {
    expect(await send(line), line).toEqual([404, 'server.notFound'])
  }
})

test('a port that is taken is named', async () => {
  const { port } = new URL((await setUp()).url)
  const { code, stderr } = await product().run(['serve', '--port', port])
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Port ${port} cannot be used`)])
})
