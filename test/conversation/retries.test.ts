import { expect, test } from 'vitest'
import { cut, refuse, say } from '../support/scripted-model.ts'
import { chat, unavailable } from './chat.ts'

test('a wait of seconds is waited out', async () => {
  const play = await chat([refuse(429, {}, { 'retry-after': '7' }), say('At last')])
  const turn = play.send('Go')
  expect((await turn.yields('retrying')).waitMs).toBe(7000)
  await play.advance(6999)
  expect(play.model.requests).toHaveLength(1)
  await play.advance(1)
  expect((await turn.done).status).toBe('completed')
})

test('a wait of hours ends the turn', async () => {
  const play = await chat([refuse(429, {}, { 'retry-after': '10800' })])
  expect((await play.turn('Go')).fault.code).toBe('model.comeBackLater')
  expect(play.model.requests).toHaveLength(1)
})

test("when the retries run out, the turn fails with the provider's words", async () => {
  const play = await chat(() => unavailable())
  const turn = play.send('Go')
  for (const retry of [1, 2, 3, 4]) await play.advance((await turn.yields('retrying', retry)).waitMs)
  expect(await turn.done).toMatchObject({ status: 'failed', error: expect.stringContaining('Overloaded') })
  expect(play.model.requests).toHaveLength(5)
})

test('a reply that breaks off after some text is kept and not asked for again', async () => {
  const play = await chat([[say('Half'), cut()]])
  expect((await play.turn('Go')).status).toBe('failed')
  expect(await play.answers()).toMatchObject([{ text: 'Half' }])
  expect(play.model.requests).toHaveLength(1)
})
