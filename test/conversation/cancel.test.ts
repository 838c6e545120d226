import { describe, expect, test } from 'vitest'
import { hang, say } from '../support/scripted-model.ts'
import { threadModes } from '../support/stage.ts'
import { chat, expectPaired } from './chat.ts'
import { caughtIn, standstills } from './standstills.ts'

describe.each(threadModes)('on %s threads', (threads) => {
  test.each(Object.keys(standstills))('a turn is cancelled in %s, and the next request is whole', async (state) => {
    const { play, turn } = await caughtIn(state, { threads })
    await play.tell('cancel')
    expect((await turn.done).status).toBe('cancelled')
    expect((await play.answers())[1]).toMatchObject({ status: 'cancelled', text: turn.text() })
    expect((await play.turn('Third')).status).toBe('completed')
    expectPaired(play.model.requests.at(-1))
    expect(play.read('never.txt')).toBeNull()
  })
})

test('a turn that waits for a slot is cancelled without a call', async () => {
  const play = await chat([[say('Busy'), hang()]], { slots: 1 })
  await play.send('Elsewhere', { conversationId: undefined, cwd: play.folder }).says('Busy')
  const turn = play.send('Go')
  await play.reaches('turn.starting')
  await play.tell('cancel')
  expect((await turn.done).status).toBe('cancelled')
  expect(play.model.requests).toHaveLength(1)
})

test('a caller who leaves cancels their own turn and no other', async () => {
  const { play, turn } = await caughtIn('callingModel')
  const queued = await play.queue('Never mind')
  queued.leave()
  expect((await queued.done).status).toBe('cancelled')
  expect((await play.answers()).at(-1).status).toBe('running')
  turn.leave()
  expect((await turn.done).status).toBe('cancelled')
  await play.model.requests[1].closed
})
