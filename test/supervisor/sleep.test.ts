import { describe, expect, test } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { settle } from '../support/virtual-clock.ts'
import { cast } from './cast.ts'

const idleMs = 60_000
const press = [{ type: 'press' }]

test('an actor sleeps when it has been idle for long enough, and wakes afresh', async () => {
  const { ask, advance, supervisor } = await stage({ cast })
  await ask('puppet:a', 'note', 'remembered')
  await advance(idleMs - 1)
  expect(await ask('puppet:a', 'notes')).toEqual(['remembered'])
  await advance(idleMs - 1)
  expect(supervisor.actors()).toHaveLength(1)
  await advance(1)
  expect(supervisor.actors()).toEqual([])
  expect(await ask('puppet:a', 'notes')).toEqual([])
})

test('sleeping actors cost no thread and no timer', async () => {
  const { ask, advance, supervisor, clock } = await stage({ cast })
  await Promise.all([...Array(100).keys()].map((id) => ask(`puppet:${id}`, 'notes')))
  await advance(2 * idleMs)
  expect([supervisor.actors(), supervisor.threads(), clock.pending]).toEqual([[], [], 0])
})

test.each([
  ['a busy machine', 'lamp:a', 'send', press],
  ['an unanswered message', 'puppet:a', 'hang'],
  ['an open scope', 'puppet:a', 'begin'],
  ['a question of its own', 'puppet:a', 'tell', { to: 'puppet:b', type: 'wait' }],
])('%s keeps an actor awake', async (_, address, type, input) => {
  const { send, advance, statusOf } = await stage({ cast })
  send(address, type, input)
  await advance(3 * idleMs)
  expect(statusOf(address)).toMatchObject({ restarts: 0 })
})

test.each([
  ['the next incarnation if it sleeps', 'notes', []],
  ['the same one if it turns out to be busy', 'begin', ['old']],
])('a message that comes as the actor dozes off goes to %s', async (_, type, notes) => {
  const { ask, clock } = await stage({ cast })
  await ask('puppet:a', 'note', 'old')
  await ask('puppet:a', type)
  await settle()
  clock.jump(idleMs)
  expect(await ask('puppet:a', 'notes')).toEqual(notes)
})

test('no message is lost to an actor that keeps falling asleep on a real thread', async () => {
  const { ask, advance, supervisor } = await stage({ cast, threads: 'real', policies: { puppet: { idleMs: 1 } } })
  for (let a = 0; a < 150; a++) {
    expect(await ask('puppet:a', 'add', { a })).toBe(a + 1)
    await advance(a % 4)
  }
  expect(supervisor.trace().map(({ event }) => event)).toContain('supervisor.sleep')
})

test('an endless idle time means never, not at once', async () => {
  const { ask, advance } = await stage({ cast, threads: 'real', policies: { puppet: { idleMs: Infinity } } })
  await ask('puppet:a', 'note', 'kept')
  await advance(30)
  expect(await ask('puppet:a', 'notes')).toEqual(['kept'])
})

describe.each(threadModes)('on %s threads', (threads) => {
  test('a message that comes as the machine finishes goes to the next incarnation', async () => {
    const { ask } = await stage({ cast, threads })
    await ask('lamp:a', 'send', [])
    const answers = [ask('lamp:a', 'send', [{ type: 'burnOut' }]), ask('lamp:a', 'send', press)]
    expect(await Promise.all(answers)).toEqual(['spent', 'on'])
  })

  test('a machine that finishes as it starts is not woken for ever', async () => {
    const { ask, supervisor } = await stage({ cast, threads })
    await Promise.allSettled([ask('lamp:dud', 'send', []), ask('lamp:dud', 'send', [])])
    await eventually(() => expect(supervisor.actors()).toEqual([]))
  })
})
