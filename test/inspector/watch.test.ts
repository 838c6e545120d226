import { expect, test } from 'vitest'
import { chartOfKind } from '../../shell/inspector/inspector.ts'
import { changesOf, watchActors } from '../../shell/inspector/watch-actors.ts'
import { cast } from '../supervisor/cast.ts'
import { eventually, stage } from '../support/stage.ts'
import { busyChat } from './busy-chat.ts'

test('a watcher is told everything once, and then only what changes', async () => {
  const { ask, supervisor, advance, reaches } = await stage({ cast, policies: { lamp: { idleMs: 10 } } })
  const addresses = [...Array.from({ length: 1000 }, (_, index) => `puppet:${index}`), 'loner:a']
  await Promise.all(addresses.map((address) => ask(address, 'notes')))
  await eventually(() => expect(supervisor.actors().every(({ state }) => state === 'ready')).toBe(true))
  const changes = changesOf(supervisor)
  const first = changes()
  expect([first.first, first.actors.length]).toEqual([true, 1001])
  expect(first.threads.map(({ kind }) => kind)).toEqual([null, null, 'loner'])
  expect(changes()).toBeUndefined()

  await ask('lamp:a', 'send', [])
  await reaches('lamp:a', 'off')
  const second = changes()
  expect(second).toMatchObject({ first: false, actors: [{ address: 'lamp:a', state: 'off' }], gone: [] })
  expect([...first.transitions, ...second.transitions]).toEqual(supervisor.trace())

  await advance(10)
  await reaches('lamp:a', 'asleep')
  expect(changes()).toMatchObject({ actors: [], gone: ['lamp:a'] })
})

test('a watch ends when its caller leaves, even a stuck one, and at shutdown', async () => {
  const { supervisor, close } = await stage({ cast })
  const leaving = new AbortController()
  const stuck = watchActors(supervisor, { signal: leaving.signal, onEvents: () => new Promise(() => {}) })
  const staying = watchActors(supervisor, {})
  leaving.abort()
  await expect(stuck).resolves.toBeUndefined()
  await close()
  await expect(staying).resolves.toBeUndefined()
})

test('real work lights edges that the chart has, names causes across actors, and can be cancelled', async () => {
  const { supervisor, address, ending } = await busyChat()
  expect(ending.status).toBe('cancelled')
  const { edges } = await chartOfKind('conversation')
  const eventsOf = (step) => step.edges.map((taken) => edges.find(({ id }) => id === taken).event)
  const taken = supervisor.trace(address).map(eventsOf)
  expect(taken).toContainEqual(['turn.ready', 'always'])
  expect(taken).toContainEqual(['callModel done', 'done'])

  const trace = supervisor.trace()
  const opening = trace.find(({ event, sender }) => event === 'open' && sender === address)
  expect(trace.find(({ seq }) => seq === opening.cause)).toMatchObject({ address, to: expect.stringMatching(/Tools/) })
  expect(trace.find(({ event }) => event === 'request').cause).toBe(opening.seq)
})
