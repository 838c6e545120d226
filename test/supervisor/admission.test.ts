import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'
import { cast } from './cast.ts'

/** Asks for slots, each from an actor of its own, and notes who has been let in. */
async function doorOf(slots) {
  const play = await stage({ cast, slots })
  const admitted = []
  async function request(name, priority, options = {}) {
    const { answer } = play.send(`puppet:${name}`, 'begin', { priority, ...options })
    answer.then(() => admitted.push(name)).catch(() => {})
    await play.advance(0)
    return { answer }
  }
  const leave = (name) => play.ask(`puppet:${name}`, 'closeAll').then(() => play.advance(0))
  return { ...play, admitted, request, leave }
}

test('background work never takes the last slot, and people go ahead of it', async () => {
  const { admitted, request, leave } = await doorOf(2)
  for (const name of ['index', 'plan']) await request(name, 'background')
  for (const name of ['chat', 'second chat']) await request(name, 'interactive')
  expect(admitted).toEqual(['index', 'chat'])
  await leave('index')
  await leave('chat')
  expect(admitted).toEqual(['index', 'chat', 'second chat'])
  await leave('second chat')
  expect(admitted.at(-1)).toBe('plan')
})

test('a child needs no slot, so it cannot wait on its parent', async () => {
  const { admitted, request } = await doorOf(1)
  const { answer } = await request('parent', 'interactive')
  await request('child', 'interactive', { parent: await answer })
  expect(admitted).toEqual(['parent', 'child'])
})

test('work that leaves the line is refused, and a crash frees its slot', async () => {
  const { admitted, request, leave, crashActor, advance } = await doorOf(1)
  await request('first', 'interactive')
  const { answer } = await request('impatient', 'interactive')
  await request('last', 'interactive')
  await leave('impatient')
  await expect(answer).rejects.toMatchObject({ code: 'stop.cancelled' })
  crashActor('puppet:first')
  await advance(0)
  expect(admitted).toEqual(['first', 'last'])
})

test('time in the line does not count against a time limit', async () => {
  const { ask, request, leave, advance } = await doorOf(1)
  await request('first', 'interactive')
  const { answer } = await request('second', 'interactive', { limits: { timeMs: 100 } })
  await advance(5000)
  await leave('first')
  await advance(99)
  expect(await ask('puppet:second', 'outcome', await answer)).toBe('running')
})
