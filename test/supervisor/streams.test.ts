import { describe, expect, test, vi } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

describe.each(threadModes)('on %s threads', (threads) => {
  const routes = {
    direct: (type, input) => ['puppet:a', type, input],
    'through an actor on another thread': (type, input) => ['loner:b', 'relay', { to: 'puppet:a', type, input }],
  }

  describe.each(Object.entries(routes))('%s', (_, route) => {
    test('events come in order, in batches, and all before the answer', async () => {
      const { ask } = await stage({ cast, threads })
      const batches = []
      await ask(...route('count', 20_000), { onEvents: (batch) => void batches.push(batch) })
      expect(batches.flat()).toEqual([...Array(20_000).keys()])
      expect(batches.length).toBeLessThan(2000)
    })

    test('the first piece goes at once, and abandoning the call reaches the sender', async () => {
      const { send } = await stage({ cast, threads })
      const { events, answer, abandon } = send(...route('wait'))
      await eventually(() => expect(events).toEqual(['waiting']))
      abandon()
      expect(await answer).toBe('cancelled')
      expect(events).toEqual(['waiting', 'done'])
    })

    test('a slow receiver holds the sender back', async () => {
      const { ask, advance } = await stage({ cast, threads })
      const ready = Promise.withResolvers()
      const onEvents = vi.fn(() => ready.promise)
      const answer = ask(...route('count', 20_000), { onEvents })
      await eventually(() => expect(onEvents).toHaveBeenCalled())
      await advance(50)
      expect(await ask('puppet:a', 'emitted')).toBeLessThan(2000)
      ready.resolve()
      expect(await answer).toBe(20_000)
    })

    test('a stuck receiver that abandons the call frees the sender', async () => {
      const { ask } = await stage({ cast, threads })
      const interest = new AbortController()
      const onEvents = vi.fn(() => new Promise(() => {}))
      const answer = ask(...route('count', 1e9), { onEvents, signal: interest.signal })
      await eventually(() => expect(onEvents).toHaveBeenCalled())
      interest.abort()
      expect(await answer).toBeLessThan(1e9)
    })
  })

  test('the death of a receiving thread abandons its call', async () => {
    const { ask, send, crashThread } = await stage({ cast, threads })
    const { events } = send('loner:b', 'relay', { to: 'puppet:a', type: 'wait' })
    await eventually(() => expect(events).toEqual(['waiting']))
    crashThread('loner:b')
    await eventually(async () => expect(await ask('puppet:a', 'notes')).toEqual(['cancelled']))
  })

  test('a receiver that throws does not harm the sender', async () => {
    const { ask } = await stage({ cast, threads })
    expect(await ask('puppet:a', 'count', 1000, { onEvents: () => JSON.parse('{') })).toBe(1000)
  })

  test('an event that cannot be sent crashes its sender, rather than vanish', async () => {
    const { send } = await stage({ cast, threads })
    await expect(send('puppet:a', 'emitFunction').answer).rejects.toMatchObject({ code: 'supervisor.crashed' })
  })
})
