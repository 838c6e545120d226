import { once } from 'node:events'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { product } from '../support/product.ts'

async function firstFrame(url, greeting, options = {}) {
  const socket = new WebSocket(url.replace('http', 'ws'), options)
  await once(socket, 'open')
  socket.send(JSON.stringify(greeting))
  const [frame] = await once(socket, 'message')
  socket.terminate()
  return JSON.parse(frame)
}

test('a WebSocket streams only to a caller with the token, from our own page', async () => {
  const { url, token } = await product().serve()
  const watch = `${url}/api/changes.watch`
  const greeting = { token, input: {} }
  expect(await firstFrame(watch, greeting, { origin: url })).toEqual([
    { type: 'changed', topics: expect.arrayContaining(['projects']) },
  ])
  expect(await firstFrame(watch, { token: 'guess', input: {} })).toMatchObject({
    fault: { code: 'server.unauthorized' },
  })
  await expect(firstFrame(watch, greeting, { origin: 'https://example.com' })).rejects.toThrow('403')
  await expect(firstFrame(watch, greeting, { headers: { host: 'example.com' } })).rejects.toThrow('403')
  await expect(firstFrame(`${url}/api/run`, greeting)).rejects.toThrow('403')
})
