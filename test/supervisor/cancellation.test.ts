import { describe, expect, test } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

describe.each(threadModes)('on %s threads', (threads) => {
  /** Three scopes, each the parent of the next, on alternating threads. */
  async function family(options = {}) {
    const play = await stage({ cast, threads })
    const owners = ['puppet:top', 'loner:middle', 'puppet:bottom']
    const ids = []
    for (const owner of owners) ids.push(await play.ask(owner, 'begin', { parent: ids.at(-1), ...options[owner] }))
    const outcome = (level) => play.ask(owners[level], 'outcome', ids[level])
    const ends = (level, reason) => eventually(async () => expect(await outcome(level)).toBe(reason))
    return { ...play, ids, outcome, ends }
  }

  test('cancelling reaches down through other actors, and never up', async () => {
    const { ask, ids, outcome, ends } = await family()
    await ask('loner:middle', 'cancel', ids[1])
    await ends(2, 'cancelled')
    expect([await outcome(0), await outcome(1)]).toEqual(['running', 'cancelled'])
  })

  test('the death of an owner interrupts the work below it', async () => {
    const { crashThread, outcome, ends } = await family()
    crashThread('loner:middle')
    await ends(2, 'interrupted')
    expect(await outcome(0)).toBe('running')
  })

  test('a child outlives its closed parent, and is still cancelled from above', async () => {
    const { ask, ids, outcome, ends } = await family()
    await ask('loner:middle', 'close', ids[1])
    expect(await outcome(2)).toBe('running')
    await ask('puppet:top', 'cancel', ids[0])
    await ends(2, 'cancelled')
  })

  test('cancelled work can open and reserve nothing more', async () => {
    const { ask, ids } = await family({ 'puppet:top': { stubborn: true } })
    const [id] = ids
    const cancelled = { code: 'stop.cancelled' }
    await ask('puppet:top', 'cancel', id)
    await expect(ask('loner:late', 'begin', { parent: id })).rejects.toMatchObject(cancelled)
    await expect(ask('puppet:top', 'reserve', { id, amounts: { tokens: 1 } })).rejects.toMatchObject(cancelled)
  })
})

test('a time limit ends the work below it as timed out, and a later cancel does not change that', async () => {
  const { ask, advance } = await stage({ cast })
  const parent = await ask('puppet:a', 'begin', { limits: { timeMs: 500 } })
  const child = await ask('loner:b', 'begin', { parent, limits: { timeMs: 9000 } })
  await advance(499)
  expect(await ask('loner:b', 'outcome', child)).toBe('running')
  await advance(1)
  await ask('loner:b', 'cancel', child)
  expect(await ask('loner:b', 'outcome', child)).toBe('timed_out')
})

test('an actor that ignores a cancel is crashed after the grace period, and one that obeys is not', async () => {
  const { ask, advance, statusOf } = await stage({ cast, cancelGraceMs: 1000 })
  const parent = await ask('puppet:obedient', 'begin')
  await ask('loner:stubborn', 'begin', { parent, stubborn: true })
  await ask('puppet:obedient', 'cancel', parent)
  await advance(999)
  expect(statusOf('loner:stubborn').state).toBe('ready')
  await advance(1)
  expect(statusOf('loner:stubborn')).toMatchObject({
    state: 'restarting',
    error: expect.stringMatching(/did not stop/),
  })
  expect(statusOf('puppet:obedient')).toMatchObject({ state: 'ready', restarts: 0 })
})
