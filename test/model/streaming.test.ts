import { setImmediate as nextTurn } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { classify, wasRefused } from '../../actors/model/failure.ts'
import { protocols } from '../../contracts/model.ts'
import { call, cut, hang, raw, refuse, say, think, truncate, usage } from '../support/scripted-model.ts'
import { chunk, data, event } from '../support/scripted-wires.ts'
import { attempt, faultOf, modelSaying, remembered, replyTo, serving, user } from './calling.ts'

const wholeReplies = {
  'openai-chat': {
    choices: [
      {
        message: {
          content: 'Hi',
          reasoning_content: 'Hm',
          tool_calls: [{ id: 'a', function: { name: 'read', arguments: { path: 'x' } } }],
        },
      },
    ],
    usage: { prompt_tokens: 7, completion_tokens: 3 },
  },
  'openai-responses': {
    status: 'completed',
    error: null,
    output: [
      { type: 'reasoning', summary: [{ text: 'Hm' }] },
      { type: 'message', content: [{ type: 'output_text', text: 'Hi' }] },
      { type: 'function_call', call_id: 'a', name: 'read', arguments: '{"path":"x"}' },
    ],
    usage: { input_tokens: 7, output_tokens: 3 },
  },
  anthropic: {
    content: [
      { type: 'thinking', thinking: 'Hm', signature: 's' },
      { type: 'text', text: 'Hi' },
      { type: 'tool_use', id: 'a', name: 'read', input: { path: 'x' } },
    ],
    stop_reason: 'tool_use',
    usage: { input_tokens: 7, output_tokens: 3 },
  },
}

describe.each(protocols)('over %s', (protocol) => {
  const replyOf = async (...steps) => attempt((await modelSaying([steps], protocol)).access)

  test('reasoning, text and parallel calls arrive, and their results go back', async () => {
    const steps = [
      think('Plan.'),
      say('你好, ', 'reading'),
      call('read', { path: 'a' }, 'a'),
      call('read', { path: 'b' }, 'b'),
    ]
    const model = await modelSaying([steps], protocol)
    const reply = await replyTo(model.access)
    expect(reply).toMatchObject({ reasoning: 'Plan.', text: '你好, reading', truncated: false })
    expect(reply.calls).toEqual([
      { id: 'a', name: 'read', arguments: '{"path":"a"}' },
      { id: 'b', name: 'read', arguments: '{"path":"b"}' },
    ])
    await replyTo(model.access, { messages: [user('Hello'), remembered(reply)] })
    expect(model.requests[1]).toMatchObject({ results: ['result of a', 'result of b'], tools: ['read'] })
  })

  test('usage counts cached tokens as input, and is priced by kind', async () => {
    const tokens = { inputTokens: 1000, outputTokens: 100, cacheReadTokens: 600, cacheWriteTokens: 300 }
    const { access } = await modelSaying(() => usage(tokens), protocol)
    expect((await replyTo(access)).usage).toStrictEqual(tokens)
    const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 }
    expect((await replyTo({ ...access, prices })).usage.cost).toBeCloseTo(0.003105, 9)
  })

  test("the provider's own cost wins over the prices", async () => {
    const { access } = await modelSaying([usage({ cost: 0.5 })], protocol)
    expect((await replyTo({ ...access, prices: { input: 1, output: 1 } })).usage.cost).toBe(0.5)
  })

  test('a call sent twice is returned once', async () => {
    const { calls } = await replyOf(
      call('read', '{"path":"a"}'),
      call('read', '{ "path": "a" }'),
      call('read', { path: 'b' }),
    )
    expect(calls.map((made) => JSON.parse(made.arguments).path)).toEqual(['a', 'b'])
  })

  test.each([
    ['aba', 'aba'],
    ['abab', 'ab'],
  ])('of the calls %s, %s are meant', async (sent, meant) => {
    const { calls } = await replyOf(...[...sent].map((command) => call('shell', { command })))
    expect(calls.map((made) => JSON.parse(made.arguments).command).join('')).toBe(meant)
  })

  test('different calls that share an id get ids of their own', async () => {
    const { calls } = await replyOf(call('read', { path: 'a' }, 'x'), call('read', { path: 'b' }, 'x'))
    expect(calls.map((made) => JSON.parse(made.arguments).path)).toEqual(['a', 'b'])
    expect(calls[0].id).not.toBe(calls[1].id)
  })

  test('empty arguments are an empty object, unless the output limit cut them off', async () => {
    expect((await replyOf(call('list', ''))).calls[0].arguments).toBe('{}')
    expect((await replyOf(call('list', ''), truncate())).calls[0].arguments).toBe('{')
    expect(await replyOf(call('read', '{"path":"a'), truncate())).toMatchObject({
      truncated: true,
      calls: [{ arguments: '{"path":"a' }],
    })
  })

  test('a stream that just ends is cut off, keeps its text and is not retried', async () => {
    const { text, error } = await replyOf(say('half'), raw('data: {"choi'), cut())
    expect([text, error.code, classify(error).kind, wasRefused(error)]).toEqual([
      'half',
      'model.cutOff',
      'fatal',
      false,
    ])
  })

  test.each([
    data({ error: { message: 'The GPU caught fire' } }),
    event('error', { error: { type: 'x', message: 'The GPU caught fire' } }),
    data({ type: 'error', code: 'x', message: 'The GPU caught fire' }),
    'event: error\ndata: The GPU caught fire\n\n',
    'error: {"message":"The GPU caught fire"}\n\n',
  ])('an error inside the stream fails with its message and keeps the text: %j', async (failure) => {
    const { text, error } = await replyOf(say('so far'), raw(failure), say(' and more'))
    expect([text, error.code, error.details.reason]).toEqual(['so far', 'model.failed', 'The GPU caught fire'])
  })

  test('a server that ignores streaming is understood', async () => {
    expect(await replyOf(refuse(200, `\n  ${JSON.stringify(wholeReplies[protocol])}`))).toMatchObject({
      text: 'Hi',
      reasoning: 'Hm',
      calls: [{ id: 'a', name: 'read', arguments: '{"path":"x"}' }],
      usage: { inputTokens: 7, outputTokens: 3 },
    })
  })

  test('JSON that is no reply is not taken for an empty one', async () => {
    expect((await replyOf(refuse(200, { status: 'ok' }))).error.code).toBe('model.malformed')
  })

  test('an abort rejects with its reason and closes the request', async () => {
    const model = await modelSaying([[say('first'), hang()]], protocol)
    const stop = new AbortController()
    const { error } = await attempt(model.access, {}, { signal: stop.signal, text: () => stop.abort('enough') })
    expect(error).toBe('enough')
    await model.requests[0].closed
  })
})

describe('the end of a Chat Completions stream', () => {
  const replyOf = async (...texts) => attempt((await modelSaying([[...texts.map(raw), cut()]])).access)

  test.each([
    ['[DONE] with no finish reason', 'data: [DONE]\n\n'],
    ['a finish reason with no [DONE]', chunk({}, 'stop')],
    ['a last line with no line break', 'data: [DONE]'],
  ])('%s completes it', async (_, ending) => {
    expect(await replyOf(chunk({ content: 'all' }), ending)).toEqual({
      text: 'all',
      reasoning: '',
      calls: [],
      truncated: false,
    })
  })

  test.each([[[]], [null]])('the last real usage is kept when choices are %j', async (choices) => {
    const zero = data({ choices: [{ delta: {} }], usage: { prompt_tokens: 0, completion_tokens: 0 } })
    const real = data({
      choices,
      usage: { prompt_tokens: 9, completion_tokens: 2, total_tokens: 15, prompt_cache_hit_tokens: 4 },
    })
    const { usage } = await replyOf(zero, chunk({}, 'stop'), real, zero)
    expect(usage).toEqual({ inputTokens: 9, outputTokens: 6, cacheReadTokens: 4, cacheWriteTokens: 0 })
  })

  test('a content filter is a failure, not a short answer', async () => {
    expect((await replyOf(chunk({ content: 'Well' }, 'content_filter'))).error.code).toBe('model.filtered')
  })

  test('heartbeats are skipped, but a broken event is not', async () => {
    expect((await replyOf(': busy\n\ndata: ping\n\ndata:\n\n', chunk({ content: 'a' }, 'stop'))).text).toBe('a')
    expect((await replyOf('data: {"choices":[{\n\n', chunk({}, 'stop'))).error.code).toBe('model.malformed')
  })

  test('a server that stays open after [DONE] is not waited for, and is hung up on', async () => {
    const model = await modelSaying([[say('a'), raw('data: [DONE]\n\n'), hang()]])
    expect((await replyTo(model.access)).text).toBe('a')
    await model.requests[0].closed
  })
})

test('a mislabelled stream with a byte-order mark and CRLF survives being sent byte by byte', async () => {
  const bytes = Buffer.from(`\uFEFF${chunk({ content: '猫🐈' }, 'stop')}`.replaceAll('\n', '\r\n'))
  const { access } = await serving(async (_, response) => {
    response.writeHead(200, { 'content-type': 'application/json' })
    for (const byte of bytes) await nextTurn(response.write(Buffer.of(byte)))
    response.end()
  })
  expect((await replyTo(access)).text).toBe('猫🐈')
})

test('nothing is read while the sink is behind, and that wait is no stall', async () => {
  const behind = Promise.withResolvers()
  const { access } = await modelSaying([[say('a'), behind.promise, say('b')]])
  const seen = []
  const backlog = () => {
    if (seen.join() !== 'a') return undefined
    behind.resolve()
    return new Promise((resolve) => setTimeout(resolve, 1500)).then(() => void seen.push('caught up'))
  }
  await replyTo(access, {}, { text: (piece) => seen.push(piece), backlog, stallMs: 1000 })
  expect(seen).toEqual(['a', 'caught up', 'b'])
})

test('an abort does not wait for a sink that is behind', async () => {
  const { access } = await modelSaying([[say('a'), hang()]])
  const stop = new AbortController()
  const backlog = () => new Promise(() => setImmediate(() => stop.abort('enough')))
  expect((await attempt(access, {}, { signal: stop.signal, backlog })).error).toBe('enough')
})

test('silence is given up on, before the answer or in it', async () => {
  const { access } = await modelSaying([new Promise(() => {}), [say('a'), hang()]])
  expect((await faultOf(access, {}, { stallMs: 200 })).code).toBe('model.stalled')
  expect((await faultOf(access, {}, { stallMs: 200 })).code).toBe('model.stalled')
})

const megabyte = 'x'.repeat(1e6)

test.each([
  ['event', [raw('data: '), Array(17).fill(raw(megabyte))]],
  ['text', Array(9).fill(say(megabyte))],
  ['row of calls', Array.from({ length: 1001 }, (_, n) => call('read', { n }))],
])('an endless %s is stopped', async (_, steps) => {
  const model = await modelSaying([[steps, hang()]])
  expect((await faultOf(model.access)).code).toBe('model.tooLarge')
  await model.requests[0].closed
})
