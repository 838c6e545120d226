import { once } from 'node:events'
import http from 'node:http'
import zlib from 'node:zlib'
import iconv from 'iconv-lite'
import { expect, onTestFinished, test } from 'vitest'
import { download } from '../../actors/tools/download.ts'
import { isPublicAddress } from '../../actors/tools/public-address.ts'
import { eventually } from '../support/stage.ts'
import { failure, workbench } from './workbench.ts'

async function site(answer, address = '127.0.0.1') {
  const visits = []
  const server = http.createServer((request, response) => {
    visits.push(request.url)
    answer(response, request)
  })
  await once(server.listen(0, address), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const { port } = server.address()
  return { url: `http://${address}:${port}`, port, visits }
}

const allowed = () => workbench({}, { settings: { privateNetwork: true } })

test('only addresses on the open internet count as public', () => {
  const closed =
    `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.1.1 224.0.0.1 255.255.255.255 :: ::1
    fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: nonsense`.split(/\s+/)
  const open = ['8.8.8.8', '172.32.0.1', '2606:4700::1', '::ffff:8.8.8.8', '64:ff9b::808:808']
  expect([...closed, ...open].filter(isPublicAddress)).toEqual(open)
})

test('loopback is refused in every spelling, without a connection, until the user allows it', async () => {
  const { port, visits } = await site((response) => response.end('inside'))
  const { call, host } = await workbench()
  for (const name of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])
    expect(await call('web_fetch', { url: `http://${name}:${port}/` })).toEqual(failure('--private-network on'))
  expect(visits).toEqual([])
  host.project.privateNetwork = true
  expect((await call('web_fetch', { url: `http://localhost:${port}/` })).text).toMatch(/inside$/)
})

test.runIf(process.platform === 'linux')('each redirect is checked before it is followed', async () => {
  const closed = await site((response) => response.end(), '127.0.0.2')
  const open = await site((response) => response.writeHead(302, { location: closed.url }).end())
  const options = { allows: (address) => address === '127.0.0.1', signal: new AbortController().signal }
  await expect(download(open.url, options)).rejects.toMatchObject({ code: 'tool.privateAddress' })
  expect([open.visits, closed.visits]).toEqual([['/'], []])
})

test('a page is given as text, in its own encoding, with whole links and without scripts', async () => {
  const html =
    '<meta charset="gbk"><script>run()</script><h1>Title 标题</h1><a href="next">more</a><table><tr><td>a<td>b</table>'
  const { url } = await site((response, request) =>
    request.url === '/'
      ? response.writeHead(301, { location: '/docs/' }).end()
      : response
          .writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' })
          .end(zlib.gzipSync(iconv.encode(html, 'gbk'))),
  )
  const { text } = await (await allowed()).call('web_fetch', { url })
  expect(text.replace(/\s+/g, ' ').trim()).toBe(
    `[HTTP 200 from ${url}/docs/] Title 标题 more [${url}/docs/next] a | b |`,
  )
})

test.each([
  ['an error status', (response) => response.writeHead(404).end('no such page'), 'HTTP 404'],
  ['endless redirects', (response) => response.writeHead(302, { location: '/' }).end(), 'more than 10 times'],
  ['a redirect to a file', (response) => response.writeHead(302, { location: 'file:///absent' }).end(), 'not an http'],
  ['binary data', (response) => response.end(Buffer.alloc(10)), 'not text'],
  ['endless nesting', (response) => response.setHeader('content-type', 'text/html').end('<div>'.repeat(8e5)), 'nested'],
  ['a dropped connection', (response) => response.destroy(), 'could not be fetched'],
])('%s is a failure that says so', async (_, answer, words) => {
  const { url } = await site(answer)
  expect(await (await allowed()).call('web_fetch', { url })).toEqual(failure(words))
})

test('a small download that unpacks to a huge one is cut', async () => {
  const { url } = await site((response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(zlib.gzipSync('x'.repeat(2e7))),
  )
  const { text } = await (await allowed()).call('web_fetch', { url })
  expect(text).toContain('cut at 4 MB')
  expect(text.length).toBeLessThan(40_000)
})

test('a server that never finishes is given 30 seconds', async () => {
  const { url, visits } = await site((response) => response.write('start'))
  const { call, advance } = await allowed()
  const outcome = call('web_fetch', { url })
  await eventually(() => expect(visits).toHaveLength(1))
  await advance(30_000)
  expect(await outcome).toEqual(failure('time limit of 30 s'))
})
