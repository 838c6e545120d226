import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** A PNG of one pixel. */
export const png = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGN40OAAAAPkAaHLdQmOAAAAAElFTkSuQmCC',
  'base64',
)

export const inlineImage = (extra = {}) => ({ body: { data: [{ b64_json: png.toString('base64') }], ...extra } })

/**
 * A server of the OpenAI Images protocol on loopback, closed when the test ends. `answer` gives each request's `body`
 * and `status`, or nothing to leave it open. The image is also at `/picture.png`.
 */
export async function scriptedImages(answer = (_request) => inlineImage()) {
  const [requests, downloads] = [[], []]
  const server = http.createServer(async (incoming, response) => {
    const { url, headers } = incoming
    if (url === '/v1/models') return response.end(JSON.stringify({ data: [{ id: 'gpt-5' }, { id: 'gpt-image-1' }] }))
    if (url === '/picture.png') {
      downloads.push({ headers })
      return response.end(png)
    }
    if (url !== '/v1/images/generations') return response.writeHead(404).end()
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString())
    const request = { body, headers, origin, closed: once(response, 'close') }
    requests.push(request)
    const reply = answer(request)
    if (reply) response.writeHead(reply.status ?? 200).end(JSON.stringify(reply.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()))
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const access = { protocol: 'openai-images', url: `${origin}/v1`, model: 'gpt-image-1', key: 'sk-images-7b20f6c1d4' }
  return { origin, access, requests, downloads }
}
