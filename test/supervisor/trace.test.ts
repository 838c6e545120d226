import { describe, expect, test } from 'vitest'
import { stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

const press = { type: 'press', secret: 'sk-private' }

describe.each(threadModes)('on %s threads', (threads) => {
  test('the trace has each step up to a crash, by name and with no payload', async () => {
    const { ask, send, supervisor, passesThrough } = await stage({ cast, threads })
    await ask('puppet:other', 'note', 'sk-private')
    send('lamp:a', 'send', [press, press, { type: 'explode' }])
    await passesThrough('lamp:a', ['restarting'])
    expect(supervisor.trace('lamp:a').slice(0, 5)).toEqual(
      [
        ['supervisor.wake', 'asleep', 'starting'],
        ['xstate.init', 'starting', 'off'],
        ['press', 'off', 'on'],
        ['press', 'on', 'off'],
        ['supervisor.crash', 'off', 'restarting'],
      ].map(([event, from, to]) => ({ at: expect.any(Number), address: 'lamp:a', event, from, to })),
    )
    expect(JSON.stringify(supervisor.trace())).not.toContain('sk-private')
  })

  test('the trace keeps only the latest steps, oldest first', async () => {
    const { ask, supervisor, reaches } = await stage({ cast, threads, traceCapacity: 3, shutdownMs: 0 })
    await ask('lamp:a', 'send', [...Array(100).fill(press), { type: 'jam' }])
    await reaches('lamp:a', 'jammed')
    expect(supervisor.trace().map(({ to }) => to)).toEqual(['on', 'off', 'jammed'])
  })
})
