import { expect, test } from 'vitest'
import { stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

const policies = { puppet: { mailbox: 2 } }
const full = { code: 'supervisor.mailboxFull', details: { limit: 2 } }

test.each(threadModes)('a full mailbox refuses at once, until a message is answered (%s)', async (threads) => {
  const { ask, send } = await stage({ cast, threads, policies })
  const [first] = [send('puppet:a', 'wait'), send('puppet:a', 'wait')]
  await expect(ask('puppet:a', 'notes')).rejects.toMatchObject(full)
  expect(await ask('puppet:b', 'notes')).toEqual([])
  first.abandon()
  await first.answer
  expect(await ask('puppet:a', 'notes')).toEqual(['cancelled'])
})

test('messages that wait for a restart count, and are then answered in order', async () => {
  const { ask, send, crashActor, advance } = await stage({ cast, policies })
  await ask('puppet:a', 'notes')
  crashActor('puppet:a')
  const held = [send('puppet:a', 'note', 'first'), send('puppet:a', 'notes')]
  await expect(ask('puppet:a', 'notes')).rejects.toMatchObject(full)
  await advance(10)
  expect(await held[1].answer).toEqual(['first'])
})
