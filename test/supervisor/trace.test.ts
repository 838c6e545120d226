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
    const trace = supervisor.trace('lamp:a').slice(0, 6)
    expect(trace.map(({ event, from, to, edges }) => [event, from, to, ...edges])).toEqual([
      ['send', 'asleep', 'asleep'],
      ['supervisor.wake', 'asleep', 'starting'],
      ['xstate.init', 'starting', 'off'],
      ['press', 'off', 'on', 'off/press/0'],
      ['press', 'on', 'off', 'on/press/0'],
      ['supervisor.crash', 'off', 'restarting'],
    ])
    expect(JSON.stringify(supervisor.trace())).not.toContain('payload')
    expect(JSON.stringify(supervisor.recording())).not.toContain('sk-private')
  })

  test('cancelling an actor ends its scopes, those under them and its calls, and leaves it alive', async () => {
    const { ask, send, supervisor, statusOf } = await stage({ cast, threads })
    const parent = await ask('puppet:a', 'begin', { limits: { tokens: 9, timeMs: 60_000 }, charge: { tokens: 2 } })
    const child = await ask('puppet:b', 'begin', { parent })
    const other = await ask('puppet:b', 'begin', {})
    expect(statusOf('puppet:a')).toMatchObject({ spent: { tokens: 2 }, limits: { tokens: 9, timeMs: 60_000 } })
    const waiting = send('puppet:a', 'wait')
    supervisor.cancel('puppet:a')
    expect(await waiting.answer).toBe('cancelled')
    expect(await ask('puppet:a', 'outcome', parent)).toBe('cancelled')
    expect(await ask('puppet:b', 'outcome', child)).toBe('cancelled')
    expect(await ask('puppet:b', 'outcome', other)).toBe('running')
    expect(() => supervisor.cancel('puppet:nobody')).toThrow('No actor is awake')
  })

  test('the trace keeps only the latest steps, oldest first', async () => {
    const { ask, supervisor, reaches } = await stage({ cast, threads, traceCapacity: 3, shutdownMs: 0 })
    await ask('lamp:a', 'send', [...Array(100).fill(press), { type: 'jam' }])
    await reaches('lamp:a', 'jammed')
    expect(supervisor.trace().map(({ to }) => to)).toEqual(['on', 'off', 'jammed'])
  })
})

test('a step names its cause, through messages, other actors and delays', async () => {
  const { ask, supervisor, passesThrough } = await stage({ cast, threads: 'real' })
  const relay = (to) => ask('puppet:a', 'relay', { to, type: 'send', input: [press, { type: 'cancel' }] })
  await Promise.all([relay('lamp:a'), relay('lamp:b')])
  const lamps = ['lamp:a', 'lamp:b']
  for (const lamp of lamps) await passesThrough(lamp, ['fading', 'off'])
  const chain = (step) => (step ? [...chain(supervisor.trace().find(({ seq }) => seq === step.cause)), step] : [])
  const chains = lamps.map((lamp) => chain(supervisor.trace(lamp).at(-1)))
  expect(chains[1].map(({ address, sender, to }) => [address, sender ?? to])).toEqual([
    ['puppet:a', 'shell'],
    ['lamp:b', 'puppet:a'],
    ['lamp:b', 'on'],
    ['lamp:b', 'fading'],
    ['lamp:b', 'off'],
  ])
  expect(chains[0][0].seq).toBeLessThan(chains[1][0].seq)
})
