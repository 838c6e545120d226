import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

const crashed = (reason) => ({ name: 'Fault', code: 'supervisor.crashed', message: expect.stringContaining(reason) })

describe.each(threadModes)('on %s threads', (threads) => {
  test('a bug fails every call in flight, and a transient actor restarts afresh, alone', async () => {
    const { ask, send, advance, statusOf } = await stage({ cast, threads })
    await Promise.all([ask('puppet:a', 'note', 'lost'), ask('puppet:b', 'note', 'kept')])
    const waiting = send('puppet:a', 'hang')
    await expect(ask('puppet:a', 'fail')).rejects.toMatchObject(crashed('a bug'))
    await expect(waiting.answer).rejects.toMatchObject(crashed('a bug'))
    await advance(10)
    expect(await ask('puppet:a', 'notes')).toEqual([])
    expect(statusOf('puppet:a')).toMatchObject({ restarts: 1, error: 'a bug' })
    expect(await ask('puppet:b', 'notes')).toEqual(['kept'])
  })

  test('a dead thread fails calls from other actors too; its busy actors restart and its idle ones sleep', async () => {
    const { ask, send, advance, crashThread, reaches, statusOf } = await stage({ cast, threads })
    await ask('puppet:idle', 'notes')
    await ask('lamp:busy', 'send', [{ type: 'press' }])
    const { events, answer } = send('loner:a', 'relay', { to: 'puppet:a', type: 'wait' })
    await eventually(() => expect(events).toEqual(['waiting']))
    await reaches('lamp:busy', 'on')
    crashThread('puppet:a')
    await expect(answer).rejects.toMatchObject(crashed('its thread was killed'))
    await advance(10)
    await reaches('lamp:busy', 'off')
    expect([statusOf('loner:a').restarts, statusOf('lamp:busy').restarts]).toEqual([0, 1])
    expect(statusOf('puppet:idle')).toBeUndefined()
  })

  test('a temporary actor is not restarted, but a later message wakes a new one', async () => {
    const { ask, statusOf } = await stage({ cast, threads, policies: { puppet: { restart: 'temporary' } } })
    await expect(ask('puppet:a', 'fail')).rejects.toMatchObject(crashed('a bug'))
    expect(statusOf('puppet:a')).toBeUndefined()
    expect(await ask('puppet:a', 'notes')).toEqual([])
  })

  test('an actor that keeps crashing is parked, visibly, until it is revived', async () => {
    const policies = { puppet: { intensity: { restarts: 1, periodMs: 60_000 } } }
    const { ask, advance, statusOf, supervisor } = await stage({ cast, threads, policies })
    for (const _ of [1, 2]) {
      await expect(ask('puppet:a', 'fail')).rejects.toMatchObject(crashed('a bug'))
      await advance(10)
    }
    expect(statusOf('puppet:a')).toMatchObject({ state: 'failed', thread: null, error: 'a bug' })
    await expect(ask('puppet:a', 'notes')).rejects.toMatchObject({ code: 'supervisor.parked' })
    supervisor.restart('puppet:a')
    expect(await ask('puppet:a', 'notes')).toEqual([])
  })

  test('nothing that an ended incarnation says, asks or opens has any effect', async () => {
    const { ask, send, advance, crashActor } = await stage({ cast, threads, slots: 1 })
    const { events, answer } = send('puppet:a', 'haunt', 'puppet:victim')
    await ask('puppet:a', 'notes')
    crashActor('puppet:a')
    await expect(answer).rejects.toMatchObject(crashed('it was killed'))
    await advance(10)
    await ask('puppet:a', 'begin', { priority: 'interactive' })
    expect([events, await ask('puppet:victim', 'notes')]).toEqual([[], []])
  })
})

test('a permanent actor never sleeps, and restarts even after its machine finishes', async () => {
  const { ask, advance, statusOf, supervisor } = await stage({ cast, policies: { lamp: { restart: 'permanent' } } })
  supervisor.wake('lamp:a')
  await advance(600_000)
  expect(statusOf('lamp:a')).toMatchObject({ state: 'off', restarts: 0 })
  await ask('lamp:a', 'send', [{ type: 'burnOut' }])
  await advance(10)
  expect(statusOf('lamp:a')).toMatchObject({ state: 'off', restarts: 1 })
})

test('the back-off doubles up to its limit, and then the actor is parked', async () => {
  const policies = { puppet: { backoff: { firstMs: 100, longestMs: 500 } } }
  const { send, advance, supervisor, reaches } = await stage({ cast, policies })
  supervisor.wake('puppet:stillborn')
  await advance(10_000)
  await reaches('puppet:stillborn', 'failed')
  const wakes = supervisor.trace().filter(({ event }) => event === 'supervisor.wake')
  expect(wakes.map(({ at }) => at)).toEqual([0, 100, 300, 700, 1200, 1700])
  await expect(send('puppet:stillborn', 'notes').answer).rejects.toMatchObject({ code: 'supervisor.parked' })
})

test('crashes older than the period are forgiven', async () => {
  const policies = { puppet: { intensity: { restarts: 1, periodMs: 1000 } } }
  const { send, advance, statusOf } = await stage({ cast, policies })
  for (const _ of [1, 2, 3]) {
    send('puppet:a', 'fail')
    await advance(1000)
  }
  expect(statusOf('puppet:a')).toMatchObject({ state: 'ready', restarts: 3 })
})

test('a crashed actor starts none of the messages behind the one that crashed it', async () => {
  const { ask, send, advance, home } = await stage({ cast })
  await ask('puppet:a', 'notes')
  const file = path.join(home, 'written')
  send('puppet:a', 'fail')
  await expect(ask('puppet:a', 'write', file)).rejects.toMatchObject(crashed('a bug'))
  await advance(10)
  expect(fs.existsSync(file)).toBe(false)
})
