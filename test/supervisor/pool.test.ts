import { describe, expect, test } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

describe.each(threadModes)('on %s threads', (threads) => {
  test('threads start on demand, and the pool grows to its limit and no further', async () => {
    const { ask, supervisor } = await stage({ cast, threads, sharedThreads: 2, actorsPerThread: 2 })
    const sizes = [supervisor.threads().length]
    for (const id of 'abcdef') {
      await ask(`puppet:${id}`, 'notes')
      sizes.push(supervisor.threads().length)
    }
    expect(sizes).toEqual([0, 1, 1, 2, 2, 2, 2])
    const byThread = Map.groupBy(supervisor.actors(), ({ thread }) => thread)
    expect([...byThread.values()].map((actors) => actors.length)).toEqual([3, 3])
  })

  test('a dedicated thread is shared only with the same kind', async () => {
    const { ask, statusOf } = await stage({ cast, threads })
    for (const address of ['loner:a', 'puppet:a', 'loner:b']) await ask(address, 'notes')
    expect(statusOf('loner:a').thread).toBe(statusOf('loner:b').thread)
    expect(statusOf('loner:a').thread).not.toBe(statusOf('puppet:a').thread)
  })

  test('an empty thread is retired, and another starts when one is needed', async () => {
    const policies = { puppet: { idleMs: 10 } }
    const { ask, advance, supervisor } = await stage({ cast, threads, policies, threadIdleMs: 10 })
    await ask('puppet:a', 'notes')
    await advance(20)
    await eventually(() => expect(supervisor.threads()).toEqual([]))
    expect(await ask('puppet:a', 'add', { a: 1 })).toBe(2)
  })
})

test('the status names the thread that the actor really runs on', async () => {
  const { ask, statusOf } = await stage({ cast, threads: 'real' })
  const { threadId } = await ask('puppet:a', 'whoami')
  expect(statusOf('puppet:a').thread).toBe(threadId)
})

test('a thread that cannot start fails the call, and then parks the actor', async () => {
  const startThread = () => {
    throw new Error('EAGAIN')
  }
  const { ask, advance, statusOf } = await stage({ cast, startThread })
  const fault = { code: 'supervisor.crashed', message: expect.stringContaining('could not start: EAGAIN') }
  await expect(ask('puppet:a', 'notes')).rejects.toMatchObject(fault)
  await advance(1000)
  expect(statusOf('puppet:a')).toMatchObject({ state: 'failed', mailbox: 0, thread: null })
})
