import { describe, expect, test } from 'vitest'
import { Dialect } from '../../actors/model/dialect.ts'
import { classify, wasRefused } from '../../actors/model/failure.ts'
import { call, raw, refuse, think } from '../support/scripted-model.ts'
import { data, event } from '../support/scripted-wires.ts'
import { answered, assistant, faultOf, image, modelSaying, remembered, replyTo, user } from './calling.ts'

const saying = (message, more = {}) => ({ error: { message, ...more } })

async function faultFor(step, settings = {}) {
  const model = await modelSaying([step])
  const fault = await faultOf({ ...model.access, ...settings })
  expect(model.requests).toHaveLength(1)
  expect(fault.message).toContain(`${model.url}/chat/completions`)
  expect(fault.message).not.toMatch(/\n|\{\w+\}/)
  return fault
}

test.each([
  ['wrongKey', 401, saying('Incorrect API key provided')],
  ['wrongKey', 400, [saying('API key not valid. Please pass a valid API key.')]],
  ['missingModel', 404, saying('The model `x` does not exist or you do not have access to it.')],
  ['missingModel', 404, { type: 'error', error: { type: 'not_found_error', message: 'model: claude-x' } }],
  ['missingModel', 404, { error: 'model "x" not found, try pulling it first' }],
  ['missingModel', 400, saying('Model Not Exist')],
  ['missingModel', 400, saying('x is not a valid model ID')],
  ['quota', 429, saying('You exceeded your current quota', { code: 'insufficient_quota' })],
  [
    'quota',
    429,
    saying('You exceeded your current quota. Please retry in 20s.', { quotaId: 'RequestsPerDayPerProject' }),
  ],
  ['quota', 400, saying('Your credit balance is too low to access the Anthropic API.')],
  ['quota', 402, saying('Insufficient Balance')],
  ['quota', 429, saying('余额不足或无可用资源包,请充值。')],
  ['noApi', 404, '404 page not found'],
  ['noApi', 200, '<!doctype html><title>Chat</title>'],
  ['noApi', 200, { error: 'Unexpected endpoint or method. (POST /chat/completions)' }],
  ['refused', 403, saying('Country not supported')],
  ['refused', 422, { detail: [{ msg: 'Field required' }] }],
  ['malformed', 200, 'OK'],
])('%s is final: %i %j', async (name, status, body) => {
  const fault = await faultFor(refuse(status, body))
  expect([fault.code, classify(fault)]).toEqual([`model.${name}`, { kind: 'fatal' }])
})

test.each([
  [400, "This model's maximum context length is 8192 tokens. However, your messages resulted in 8545 tokens."],
  [400, 'Your input exceeds the context window of this model.'],
  [400, 'prompt is too long: 213462 tokens > 200000 maximum'],
  [400, 'input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000'],
  [400, 'The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)'],
  [400, "This model's maximum prompt length is 131072 but the request contains 537812 tokens"],
  [400, 'Please reduce the length of the messages or completion'],
  [400, 'request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it'],
  [500, 'Context size has been exceeded.'],
  [400, 'the input length exceeds the context length'],
  [400, 'prompt too long; exceeded max context length by 200 tokens'],
  [400, 'The decoder prompt (length 9000) is longer than the maximum model length of 8192.'],
  [400, 'The number of tokens to keep from the initial prompt is greater than the context length'],
  [400, 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length'],
  [400, 'Your request exceeded model token limit: 131072'],
  [400, 'Range of input length should be [1, 30720]'],
  [400, 'Input is too long for requested model.'],
  [413, ''],
])('the context overflowed: %i %s', async (status, message) => {
  expect(classify(await faultFor(refuse(status, saying(message))))).toEqual({ kind: 'overflow' })
})

test.each([
  [429, {}, {}, undefined],
  [429, {}, { 'retry-after': '3' }, 3000],
  [429, {}, { 'retry-after': 'soon' }, undefined],
  [429, {}, { 'retry-after': '1', 'retry-after-ms': '250' }, 250],
  [429, {}, { date: 'Mon, 01 Jan 2024 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2024 00:00:30 GMT' }, 30_000],
  [429, saying('Rate limit reached. Please try again in 1m12.5s.'), {}, 72_500],
  [429, saying('Please try again in 340ms.'), {}, 340],
  [429, saying('Please retry after 7 seconds.'), {}, 7000],
  [429, saying('You may retry 3 more times.'), {}, undefined],
  [429, [saying('You exceeded your current quota', { details: [{ retryDelay: '21s' }] })], {}, 21_000],
  [429, saying('Too many tokens, please wait before trying again.'), {}, undefined],
  [500, {}, {}, undefined],
  [502, '<html>Bad gateway</html>', {}, undefined],
  [503, saying('Loading model'), { 'retry-after': '5' }, 5000],
  [529, saying('Overloaded'), {}, undefined],
])('it is worth trying again: %i %j %j', async (status, body, headers, waitMs) => {
  expect(classify(await faultFor(refuse(status, body, headers)))).toEqual({ kind: 'retry', waitMs })
})

test('a wait of hours stops the call and says when to come back', async () => {
  const fault = await faultFor(refuse(429, {}, { 'retry-after': '10800' }))
  expect(classify(fault)).toEqual({ kind: 'fatal' })
  expect(fault.message).toMatch(/try again in 180 minutes, at \d{4}-\d\d-\d\d \d\d:\d\d\./)
})

test('errors inside a stream are classified too', async () => {
  const kindOf = async (text) => classify(await faultFor(raw(text))).kind
  expect(await kindOf(event('error', { error: { type: 'overloaded_error' } }))).toBe('retry')
  expect(await kindOf(data(saying('Provider returned error', { code: 502 })))).toBe('retry')
  expect(await kindOf(data(saying('', { code: 'context_length_exceeded' })))).toBe('overflow')
})

test('only a refusal by status is surely not billed', async () => {
  const faults = await Promise.all([401, 429, 529, 504].map((status) => faultFor(refuse(status))))
  faults.push(await faultFor(raw(data(saying('Slow down', { code: 429 })))), new Error('other'))
  expect(faults.map(wasRefused)).toEqual([true, true, true, false, false, false])
})

describe('the key', () => {
  const key = 'sk-live-0123456789abcdefWXYZ'

  test.each([key, `${'.'.repeat(270)} ${key}`, 'sk-live-****************WXYZ', 'sk-live-01234567...'])(
    'is not in the fault when a provider echoes %s',
    async (echo) => {
      const fault = await faultFor(refuse(401, saying(`Bad key:\n\u001b[31m ${echo}`)), { key: ` ${key}\n` })
      expect(JSON.stringify(fault)).not.toMatch(/sk-live|WXYZ|u001b/)
    },
  )

  test('is asked for when there is none', async () => {
    expect((await faultFor(refuse(401), { key: ' ' })).code).toBe('model.keyNeeded')
  })

  test.each(['sk-12\n34', 'sk-12密钥', 'sk-12…34'])('%j cannot be a header, and is refused unsent', async (broken) => {
    const model = await modelSaying([])
    const fault = await faultOf({ ...model.access, key: broken })
    expect([fault.code, fault.details, model.requests]).toEqual(['model.badKey', { position: 6 }, []])
  })
})

describe('a provider that needs another wording', () => {
  const request = {
    maxOutputTokens: 20_000,
    cacheKey: 'k',
    messages: [user('Look', [image]), assistant({ calls: [answered('call_1')] })],
  }

  test.each([
    [
      'openai-chat',
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      /"max_completion_tokens":20000/,
    ],
    [
      'openai-chat',
      'max_tokens is too large: 20000. This model supports at most 16384 completion tokens',
      /"max_tokens":16384/,
    ],
    ['openai-chat', 'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', /"max_tokens":8192/],
    ['openai-chat', 'Unrecognized request argument supplied: stream_options', /"stream":true,"max_tokens"/],
    [
      'openai-chat',
      'Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.',
      /"tool_call_id":"[a-z\d]{9}"/,
    ],
    [
      'openai-chat',
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
      /"reasoning_content":" "/,
    ],
    [
      'openai-chat',
      'Function call is missing a thought_signature in functionCall parts.',
      /skip_thought_signature_validator/,
    ],
    ['openai-chat', 'unknown variant `image_url`, expected `text`', /"content":"Look\\n\[An image was left out/],
    ['openai-chat', 'image input is not supported - hint: you may need to provide the mmproj', /An image was left out/],
    ['openai-responses', 'Encrypted content is not supported with this model.', /"store":false,"max_output/],
    ['anthropic', 'max_tokens: 8192 > 4096, which is the maximum allowed number of output tokens', /"max_tokens":4096/],
    ['anthropic', 'system.0.cache_control: Extra inputs are not permitted', /"text":"Be brief."}/],
  ])('gets it on the next try, and only one such try: %s, %s', async (protocol, complaint, wording) => {
    const model = await modelSaying(() => refuse(400, saying(complaint)), protocol)
    const first = await faultOf(model.access, request)
    expect([classify(first), wasRefused(first)]).toEqual([{ kind: 'retry', waitMs: 0 }, true])
    expect(classify(await faultOf(model.access, request))).toEqual({ kind: 'fatal' })
    expect(model.requests.map(({ raw }) => wording.test(raw))).toEqual([false, true])
  })

  test('a signature that is no longer valid is left out', async () => {
    const invalid = refuse(400, saying('messages.1.content.0: Invalid `signature` in `thinking` block'))
    const model = await modelSaying([[think('Hm'), call('read')], invalid], 'anthropic')
    const messages = [user('Hi'), remembered(await replyTo(model.access))]
    expect(classify(await faultOf(model.access, { messages })).kind).toBe('retry')
    await replyTo(model.access, { messages })
    expect(model.requests.map(({ raw }) => raw.includes('signed:Hm'))).toEqual([false, true, false])
  })

  test('an image that is refused is left out of that conversation alone', async () => {
    const model = await modelSaying([refuse(400, saying('image exceeds 5 MB maximum'))], 'anthropic')
    await faultOf(model.access, request)
    await replyTo(model.access, request)
    await replyTo(model.access, { ...request, cacheKey: 'another' })
    expect(model.requests.map(({ raw }) => raw.includes(image.data))).toEqual([true, false, true])
  })

  test.each([
    ['https://api.openai.com/v1/chat/completions gpt-4o', ['completionTokens', 'cacheKey']],
    ['https://api.deepseek.com/chat/completions deepseek-chat', ['reasoningWithCalls']],
    ['https://openrouter.ai/api/v1/chat/completions anthropic/claude-sonnet-4.5', ['cacheMarks']],
    ['https://generativelanguage.googleapis.com/v1beta/openai/chat/completions gemini-3-pro', ['signedCalls']],
    ['http://localhost:8080/v1/chat/completions qwen3', []],
  ])('is known from the start at %s', (provider, quirks) => {
    expect([...new Dialect(provider).quirks]).toEqual(quirks)
  })
})
