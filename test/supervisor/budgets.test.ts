import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

test.each(threadModes)('parallel children never overspend a parent (%s)', async (threads) => {
  const { ask } = await stage({ cast, threads })
  const spending = fc.record({ wanted: fc.nat(60), unused: fc.nat(60) })
  const child = fc.record({ limit: fc.nat(200), spendings: fc.array(spending, { maxLength: 6 }) })

  const property = fc.asyncProperty(fc.nat(300), fc.array(child, { maxLength: 6 }), async (limit, children) => {
    const parent = await ask('puppet:parent', 'begin', { limits: { tokens: limit } })
    let total = 0
    async function spend({ limit: ownLimit, spendings }, index) {
      const address = `${index % 2 ? 'loner' : 'puppet'}:${index}`
      const id = await ask(address, 'begin', { parent, limits: { tokens: ownLimit } })
      let own = 0
      for (const { wanted, unused } of spendings) {
        const reservation = await ask(address, 'reserve', { id, amounts: { tokens: wanted } }).catch((fault) => fault)
        if (reservation.code === 'budget.tokens') continue
        const tokens = Math.max(0, wanted - unused)
        own += tokens
        await ask(address, 'settle', { reservation, used: { tokens } })
      }
      await ask(address, 'close', id)
      expect(own).toBeLessThanOrEqual(ownLimit)
      total += own
    }
    await Promise.all(children.map(spend))
    expect(total).toBeLessThanOrEqual(limit)
    expect(await ask('puppet:parent', 'remaining', parent)).toEqual({ tokens: limit - total })
  })
  await fc.assert(property, { seed: 2, numRuns: 60 })
})

test.each(threadModes)('a restart resets nothing, and what was left reserved is spent (%s)', async (threads) => {
  const { ask, advance, crashThread, statusOf } = await stage({ cast, threads })
  const parent = await ask('puppet:a', 'begin', { limits: { tokens: 100, children: 2 } })
  const begin = () => ask('loner:b', 'begin', { parent, charge: { children: 1 } })
  await ask('loner:b', 'reserve', { id: await begin(), amounts: { tokens: 70 } })
  crashThread('loner:b')
  await advance(10)
  expect(await ask('loner:b', 'remaining', await begin())).toEqual({ tokens: 30, children: 0 })
  await expect(begin()).rejects.toMatchObject({ code: 'budget.children', details: { limit: 2 } })
  expect(statusOf('puppet:a').spent).toEqual({ tokens: 70, children: 2 })
})

async function budgetOf(limits) {
  const { ask } = await stage({ cast })
  const id = await ask('puppet:a', 'begin', { limits })
  return {
    reserve: (amounts) => ask('puppet:a', 'reserve', { id, amounts }),
    settle: (reservation, used) => ask('puppet:a', 'settle', { reservation, used }),
    remaining: () => ask('puppet:a', 'remaining', id),
  }
}

test('a reservation is all or nothing, and money that fits exactly is granted', async () => {
  const { reserve, remaining } = await budgetOf({ tokens: 10, money: 0.3 })
  await expect(reserve({ tokens: 5, money: 1 })).rejects.toMatchObject({ code: 'budget.money' })
  for (const money of [0.1, 0.2]) await reserve({ money })
  expect(await remaining()).toEqual({ tokens: 10, money: 0 })
})

test('use beyond the reservation counts, and settling twice refunds once', async () => {
  const { reserve, settle, remaining } = await budgetOf({ tokens: 100 })
  await settle(await reserve({ tokens: 10 }), { tokens: 30 })
  const reservation = await reserve({ tokens: 50 })
  for (const _ of [1, 2]) await settle(reservation, { tokens: 5 })
  expect(await remaining()).toEqual({ tokens: 65 })
})

test.each([Number.NaN, -500])('a reported use of %d does not lift the limit', async (tokens) => {
  const { reserve, settle } = await budgetOf({ tokens: 100 })
  await settle(await reserve({ tokens: 10 }), { tokens })
  await expect(reserve({ tokens: 101 })).rejects.toMatchObject({ code: 'budget.tokens' })
})

test.each(threadModes)('what a thread decides alone holds once the scope is shared (%s)', async (threads) => {
  const { ask } = await stage({ cast, threads })
  const limits = { toolCalls: 3, tokens: 100 }
  const { id, alone, refusals } = await ask('puppet:a', 'spendAlone', { limits, children: 5 })
  expect(refusals).toEqual(['budget.toolCalls', 'budget.toolCalls'])
  expect(alone).toEqual({ toolCalls: 0, tokens: 70 })

  const child = await ask('loner:b', 'begin', { parent: id })
  expect(await ask('loner:b', 'remaining', child)).toEqual(alone)
  await ask('loner:b', 'reserve', { id: child, amounts: { tokens: 60 } })
  await expect(ask('puppet:a', 'reserve', { id, amounts: { tokens: 20 } })).rejects.toMatchObject({
    code: 'budget.tokens',
  })
})
