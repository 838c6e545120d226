import { expect, test } from 'vitest'
import { patientModel } from '../owner/turns.ts'
import { product } from '../support/product.ts'
import { hang, say, scriptedModel } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'

async function lastStatus({ call }) {
  const [{ id }] = await call('conversation.list')
  return (await call('conversation.show', { conversationId: id })).messages.at(-1)?.status
}

test('a caller that disconnects cancels its turn and the call to the model', async () => {
  const model = await patientModel()
  const server = await product({ model }).serve()
  const response = await server.post('run', { prompt: 'go' })
  await eventually(() => expect(model.requests).toHaveLength(1))
  await response.body.cancel()
  await model.requests[0].closed
  await eventually(async () => expect(await lastStatus(server)).toBe('cancelled'))
})

test('a detached turn goes on without its caller', async () => {
  const model = await patientModel()
  const server = await product({ model }).serve()
  expect(await server.call('run', { prompt: 'go', detached: true })).toMatchObject([{ type: 'accepted' }])
  model.release('go')
  await eventually(async () => expect(await lastStatus(server)).toBe('completed'))
})

test('a caller that stops reading holds up neither other turns nor the exit', async () => {
  const model = await scriptedModel([[say(...Array(120).fill('x'.repeat(65_536))), hang()]])
  const server = await product({ model }).serve()
  const unread = await server.post('run', { prompt: 'flood' })
  await eventually(() => expect(model.requests).toHaveLength(1))
  expect((await server.call('run', { prompt: 'other' })).at(-1).status).toBe('completed')
  server.child.kill('SIGTERM')
  expect([unread.status, (await server.ended).stderr]).toEqual([200, ''])
})
