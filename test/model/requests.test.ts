import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { estimateTokens } from '../../actors/model/estimate-tokens.ts'
import { protocols } from '../../contracts/model.ts'
import { call, raw, say, think } from '../support/scripted-model.ts'
import { chunk, event } from '../support/scripted-wires.ts'
import { answered, assistant, image, modelSaying, remembered, replyTo, tools, user } from './calling.ts'

async function sent(protocol, request, settings = {}) {
  const model = await modelSaying([], protocol)
  await replyTo({ ...model.access, ...settings }, request)
  return model.requests[0] ?? model.internal[0]
}

/** The body of the request that follows this reply. */
async function sentAfter(protocol, steps, change = {}) {
  const model = await modelSaying([steps], protocol)
  const messages = [user('Hello'), remembered(await replyTo(model.access)), user('Go on')]
  await replyTo({ ...model.access, ...change }, { messages })
  return model.requests[1].body
}

const idsIn = {
  'openai-chat': ({ messages }) => [
    messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id),
    messages.flatMap((message) => message.tool_call_id ?? []),
  ],
  'openai-responses': ({ input }) =>
    ['function_call', 'function_call_output'].map((kind) =>
      input.filter(({ type }) => type === kind).map((item) => item.call_id),
    ),
  anthropic: ({ messages }) => {
    const blocks = messages.flatMap(({ content }) => content)
    return [blocks.flatMap(({ id }) => id ?? []), blocks.flatMap((block) => block.tool_use_id ?? [])]
  },
}

describe.each(protocols)('over %s', (protocol) => {
  test('any history pairs each call with one result under a legal id, which later requests keep', async () => {
    const model = await modelSaying([], protocol)
    const id = fc.constantFrom('call_0', 'call00000', 'call00001', 'functions.read:0', 'x'.repeat(90), '编号')
    const text = fc.constantFrom('', ' ', 'words')
    const message = fc.oneof(
      text.map((words) => user(words)),
      fc
        .record({
          text,
          calls: fc.array(
            id.map((one) => answered(one)),
            { maxLength: 3 },
          ),
        })
        .map(assistant),
    )
    const idsSent = async (messages) => {
      await replyTo(model.access, { messages })
      return idsIn[protocol](model.requests.at(-1).body)
    }
    const holds = fc.asyncProperty(fc.array(message), async (messages) => {
      const [calls, results] = await idsSent(messages)
      expect(results).toEqual(calls)
      expect(new Set(calls).size).toBe(messages.flatMap((one) => one.calls ?? []).length)
      for (const one of calls) expect(one).toMatch(/^[\w-]{1,40}$/)
      const [earlier] = await idsSent(messages.slice(0, -1))
      expect(calls.slice(0, earlier.length)).toEqual(earlier)
    })
    await fc.assert(holds, { seed: 1, numRuns: 40 })
  })

  test('arguments that were cut off go back as an empty object, and half an emoji is replaced', async () => {
    const calls = [answered('a', { text: '🐈'.slice(0, 1) }, '{"path":"unfinis')]
    const { raw, results } = await sent(protocol, { messages: [user('Hi'), assistant({ calls })] })
    expect(raw).not.toContain('unfinis')
    expect(results).toEqual(['\uFFFD'])
  })

  test('reasoning goes back to the model that wrote it, and to no other', async () => {
    const steps = [think('my secret plan'), call('read')]
    expect(JSON.stringify(await sentAfter(protocol, steps))).toContain('my secret plan')
    expect(JSON.stringify(await sentAfter(protocol, steps, { model: 'other' }))).not.toContain('my secret plan')
  })

  test('a request without tools tells of earlier calls in words', async () => {
    const messages = [user('Hi'), assistant({ calls: [answered('a')] }), user('Sum up')]
    const { body, raw } = await sent(protocol, { messages, tools: undefined })
    expect([body.tools, ...idsIn[protocol](body)]).toEqual([undefined, [], []])
    expect(raw).toContain('result of a')
  })

  test("the lower of the connection's and the request's output limits is sent", async () => {
    const limitSent = async (own, asked) => {
      const { body } = await sent(protocol, { maxOutputTokens: asked }, { maxOutputTokens: own })
      return body.max_tokens ?? body.max_output_tokens
    }
    expect([await limitSent(100, 200), await limitSent(50_000, 200.5), await limitSent(50_000)]).toEqual([
      100, 200, 50_000,
    ])
  })

  test('a local server gets no key header, and a pasted key is trimmed', async () => {
    const { headers } = await sent(protocol, {}, { key: undefined })
    expect([headers.authorization, headers['x-api-key']]).toEqual([undefined, undefined])
    expect((await sent(protocol, {}, { key: '\uFEFF sk-abc\r\n' })).headers.authorization).toBe('Bearer sk-abc')
  })
})

const withImages = {
  messages: [user('Look', [image]), assistant({ calls: [answered('a', { images: [image] }), answered('b')] })],
}
const url = 'data:image/png;base64,aW1hZ2U='

describe('Chat Completions', () => {
  test('images of results follow all the results, in a user message', async () => {
    const { messages } = (await sent('openai-chat', withImages)).body
    expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'tool', 'user'])
    for (const index of [1, 5]) expect(messages[index].content[1]).toEqual({ type: 'image_url', image_url: { url } })
  })

  test('roles alternate, as the templates of local models demand', async () => {
    const messages = [
      user('a'),
      assistant({}),
      user('b'),
      assistant({ text: 'c' }),
      assistant({ text: 'd' }),
      user('e'),
    ]
    const { body } = await sent('openai-chat', { messages, system: '' })
    expect(body.messages.map(({ content }) => content)).toEqual(['a\n\nb', 'c\n\nd', 'e'])
  })

  test('Mistral gets ids of nine characters, and no user message straight after a result', async () => {
    const messages = [user('a'), assistant({ calls: [answered('toolu_01ABC'), answered('Ab3dEf6h9')] }), user('b')]
    const { body } = await sent('openai-chat', { messages }, { model: 'devstral-latest' })
    expect(idsIn['openai-chat'](body)[1]).toEqual([expect.stringMatching(/^[a-zA-Z\d]{9}$/), 'Ab3dEf6h9'])
    expect(body.messages.slice(-3).map(({ role }) => role)).toEqual(['tool', 'assistant', 'user'])
  })

  test("a provider's own odd ids go back to it unchanged", async () => {
    const body = await sentAfter('openai-chat', call('read', {}, 'functions.read:0'))
    expect(idsIn['openai-chat'](body)).toEqual([['functions.read:0'], ['functions.read:0']])
  })

  test('reasoning goes back where it came', async () => {
    expect((await sentAfter('openai-chat', [think('Hm'), call('read')])).messages[2].reasoning_content).toBe('Hm')
    expect((await sentAfter('openai-chat', [say('<think>Hm</think>'), call('read')])).messages[2].content).toMatch(
      /^<think>Hm/,
    )
  })

  test("Gemini's thought signature goes back on its call", async () => {
    const extra_content = { google: { thought_signature: 'c2ln' } }
    const tool_calls = [
      { id: '', function: { name: 'read', arguments: '{"path":"a"}' }, extra_content },
      { id: '', function: { name: 'read', arguments: '{"path":"b"}' } },
    ]
    const { messages } = await sentAfter('openai-chat', raw(chunk({ tool_calls })))
    expect(messages[2].tool_calls.map((made) => made.extra_content)).toEqual([extra_content, undefined])
  })

  test("OpenRouter's reasoning details go back whole", async () => {
    const text = { type: 'reasoning.text', index: 0 }
    const sealed = { type: 'reasoning.encrypted', index: 0, data: 'x' }
    const pieces = [{ ...text, text: 'a' }, { ...text, text: 'b' }, { ...text, signature: 's' }, sealed]
    const steps = [pieces.map((detail) => raw(chunk({ reasoning_details: [detail] }))), call('read')]
    const { messages } = await sentAfter('openai-chat', steps)
    expect(messages[2].reasoning_details).toEqual([{ ...text, text: 'ab', signature: 's' }, sealed])
  })
})

describe('Responses', () => {
  test('nothing is stored, and encrypted reasoning goes back in its place', async () => {
    const body = await sentAfter('openai-responses', [think('one'), say('Hi'), think('two'), call('read', {}, 'a')])
    expect(body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'], tools: [{ strict: false }] })
    const order = body.input.slice(1, -1).map((item) => item.encrypted_content ?? item.content ?? item.type)
    expect(order).toEqual(['sealed:one', 'Hi', 'sealed:two', 'function_call', 'function_call_output'])
    expect(body.input.filter(({ id }) => id)).toEqual([])
  })

  test('reasoning that nothing followed is not sent back', async () => {
    expect(JSON.stringify(await sentAfter('openai-responses', [say('Hi'), think('one')]))).not.toContain('sealed')
  })

  test('images go in user messages and in results, and the cache key is passed on', async () => {
    const { body } = await sent('openai-responses', { ...withImages, cacheKey: 'k' })
    const picture = { type: 'input_image', image_url: url }
    expect([body.input[0].content[1], body.input[3].output[1]]).toMatchObject([picture, picture])
    expect(body.prompt_cache_key).toBe('k')
  })
})

describe('Messages', () => {
  test('signed and redacted thinking go back as they came', async () => {
    const redacted = { type: 'redacted_thinking', data: 'sealed' }
    const steps = [
      think('Hm'),
      say('Hi'),
      raw(event('content_block_start', { index: 9, content_block: redacted })),
      call('read', {}, 'a'),
    ]
    expect((await sentAfter('anthropic', steps)).messages[1].content).toEqual([
      { type: 'thinking', thinking: 'Hm', signature: 'signed:Hm' },
      { type: 'text', text: 'Hi' },
      redacted,
      { type: 'tool_use', id: 'a', name: 'read', input: {} },
    ])
  })

  test('the system prompt and the two latest user messages are marked for the cache', async () => {
    const messages = [user('Hi'), ...['a', 'b', 'c'].map((id) => assistant({ calls: [answered(id)] }))]
    const { body, headers } = await sent('anthropic', { messages })
    const blocks = [...body.system, ...body.messages.flatMap(({ content }) => content)]
    const marked = blocks.filter((block) => block.cache_control).map((block) => block.text ?? block.tool_use_id)
    expect(marked).toEqual(['Be brief.', 'b', 'c'])
    expect(headers).toMatchObject({ 'anthropic-version': '2023-06-01', 'x-api-key': expect.stringMatching(/^sk-/) })
  })

  test('images go in user messages and in results', async () => {
    const { messages } = (await sent('anthropic', withImages)).body
    const picture = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: image.data } }
    expect([messages[0].content[1], messages[2].content[0].content[1]]).toMatchObject([picture, picture])
  })
})

test('the estimate of tokens counts Chinese by character, an image by the piece, and results and tools too', () => {
  const estimate = (message, more) => estimateTokens({ system: '', messages: [message], ...more })
  expect(estimate(user('word '.repeat(1000)))).toSatisfy((tokens) => tokens > 1000 && tokens < 2000)
  expect(estimate(user('我们使用'.repeat(250)))).toSatisfy((tokens) => tokens > 1000 && tokens < 2000)
  expect(estimate(user('', [{ ...image, data: 'A'.repeat(5e6) }]))).toSatisfy(
    (tokens) => tokens > 1600 && tokens < 5000,
  )
  expect(estimate(assistant({ calls: [answered('a', { text: 'word '.repeat(1000) })] }))).toBeGreaterThan(1000)
  expect(estimate(user('a'), { tools })).toBeGreaterThan(estimate(user('a')) + 20)
})
