import { describe, expect, test } from 'vitest'
import { call, hang, say, truncate, usage } from '../support/scripted-model.ts'
import { chat, expectPaired } from './chat.ts'

const settings = { prices: { input: 10, output: 30 } }
const exceeded = (resource, limit) => ({
  status: 'budget_exceeded',
  fault: { code: `budget.${resource}`, details: { limit } },
})
const outputCap = ({ body }) => body.max_completion_tokens ?? body.max_tokens

test('model calls stop at their limit, and the next turn has a budget of its own', async () => {
  const play = await chat([call('list'), call('list'), call('list')])
  expect(await play.turn('Go', { limits: { modelCalls: 3 } })).toMatchObject(exceeded('modelCalls', 3))
  expect(play.model.requests).toHaveLength(3)
  expect((await play.turn('Go on', { limits: { modelCalls: 1 } })).status).toBe('completed')
})

test('parallel tool calls cannot pass their limit together', async () => {
  const files = { a: '', b: '', c: '', d: '' }
  const play = await chat([Object.keys(files).map((name) => call('read', { path: name }))], { files })
  const turn = await play.turn('Go', { limits: { toolCalls: 2 } })
  expect(turn).toMatchObject(exceeded('toolCalls', 2))
  expect(turn.all('tool').filter(({ status }) => status === 'completed')).toHaveLength(2)
  await play.turn('Go on')
  expectPaired(play.model.requests[1])
})

describe.each([
  ['tokens', 6000, ({ inputTokens, outputTokens }) => inputTokens + outputTokens],
  ['money', 0.08, ({ cost }) => cost],
])('a budget of %s', (resource, limit, spentOf) => {
  const limits = { [resource]: limit }

  test('is not overspent by a model that uses all that it may', async () => {
    const greedy = (request) => [
      call('list'),
      usage({ inputTokens: Math.floor(request.raw.length / 4), outputTokens: Math.min(outputCap(request), 1000) }),
    ]
    const play = await chat(greedy, { settings })
    expect(await play.turn('Go', { limits })).toMatchObject(exceeded(resource, limit))
    const spent = spentOf((await play.answers())[0].usage)
    expect(spent).toBeLessThanOrEqual(limit)
    expect(spent).toBeGreaterThan(limit / 2)
  })

  test('that cuts a reply short is named as the cause, and the text is kept', async () => {
    const play = await chat([[say('Half'), truncate()]], { settings })
    expect(await play.turn('Go', { limits })).toMatchObject(exceeded(resource, limit))
    expect(await play.answers()).toMatchObject([{ text: 'Half', status: 'budget_exceeded' }])
  })

  test("is not blamed for the connection's own limit", async () => {
    const play = await chat([[say('Half'), truncate()]], { settings: { ...settings, maxOutputTokens: 100 } })
    expect((await play.turn('Go', { limits })).fault.code).toBe('conversation.truncated')
  })

  test('that cannot pay for the request makes no call', async () => {
    const play = await chat([], { settings })
    expect((await play.turn('Go', { limits: { [resource]: limit / 100 } })).status).toBe('budget_exceeded')
    expect(play.model.requests).toEqual([])
  })
})

test('a limit on money is refused for a model without prices', async () => {
  const play = await chat()
  expect((await play.turn('Go', { limits: { money: 1 } })).fault.code).toBe('conversation.unpriced')
})

test('a turn that runs out of time is timed out', async () => {
  const play = await chat([[say('Slow'), hang()]])
  const turn = play.send('Go', { limits: { timeMs: 90_000 } })
  await turn.says('Slow')
  await play.advance(90_000)
  expect((await turn.done).status).toBe('timed_out')
})
