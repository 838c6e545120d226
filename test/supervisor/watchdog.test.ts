import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'
import { cast } from './cast.ts'

const crashed = (reason) => ({ code: 'supervisor.crashed', message: expect.stringMatching(reason) })

test.each([
  ['spins', 'spin', { hungAfterMs: 2500 }, /did not answer for 2500 ms/],
  ['passes its heap limit', 'hoard', { heapMb: 64 }, /memory/],
  ['meets an unhandled rejection', 'throwLater', {}, /a stray bug/],
])('a thread that %s is replaced, its actors come back, and no other is touched', async (_, type, tuning, reason) => {
  const { ask, reaches, statusOf } = await stage({ cast, threads: 'real', ...tuning })
  await ask('loner:a', 'note', 'kept')
  await ask('lamp:neighbour', 'send', [{ type: 'press' }])
  await reaches('lamp:neighbour', 'on')
  const { thread } = statusOf('lamp:neighbour')

  await expect(ask('puppet:a', type)).rejects.toMatchObject(crashed(reason))

  await reaches('lamp:neighbour', 'off')
  expect(statusOf('lamp:neighbour').thread).not.toBe(thread)
  expect(await ask('puppet:a', 'add', { a: 1 })).toBe(2)
  expect(await ask('loner:a', 'notes')).toEqual(['kept'])
})

test('an actor that only waits is not taken for hung', async () => {
  const { send, advance, statusOf } = await stage({ cast, hungAfterMs: 1000 })
  send('puppet:a', 'wait')
  await advance(10_000)
  expect(statusOf('puppet:a')).toMatchObject({ restarts: 0, mailbox: 1 })
})
