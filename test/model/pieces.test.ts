import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ThinkTags } from '../../actors/model/think-tags.ts'
import { cut, raw, say } from '../support/scripted-model.ts'
import { chunk } from '../support/scripted-wires.ts'
import { attempt, modelSaying, replyTo } from './calling.ts'

const piece = (index, id, name, input) => ({ index, id, function: { name, arguments: input } })
const _ = undefined
const [a, b] = ['{"path":"a"}', '{"path":"b"}']
const [readA, readB] = [`read ${a}`, `read ${b}`]

test.each([
  [
    'have no index',
    [piece(_, 'x', 'read', '{"path"'), piece(_, _, _, ':"a"}'), piece(_, 'y', 'read', b)],
    [readA, readB],
  ],
  ['have no id', [piece(0, _, 'read', a), piece(1, _, 'read', b)], [readA, readB]],
  [
    'have neither',
    [piece(_, _, 'read', ''), piece(_, _, _, a), piece(_, _, 'read', ''), piece(_, _, _, b)],
    [readA, readB],
  ],
  [
    'all have index 0',
    [piece(0, 'x', 'read', a), piece(0, 'y', 'list', ''), piece(0, '', 'read', b)],
    [readA, 'list {}', readB],
  ],
  [
    'carry empty fields',
    [piece(0, 'x', 'read', null), piece(0, '', '', a), piece(null, null, null, null), piece(1, '', '', '')],
    [readA],
  ],
  [
    'repeat the name',
    [piece(0, 'x', 'read', '{"path"'), piece(0, 'x', 'read', ':"a"}'), piece(0, 'x', 'read', '')],
    [readA],
  ],
  ['split the name', [piece(0, 'x', 're', ''), piece(0, _, 'ad', ''), piece(0, _, _, a)], [readA]],
  ['change their id', [piece(0, 'x', 'read', '{"path"'), piece(0, 'y', _, ':"a"}')], [readA]],
  [
    'alternate by index',
    [piece(0, 'x', 'read', ''), piece(1, 'y', 'read', ''), piece(0, _, _, a), piece(1, _, _, b)],
    [readA, readB],
  ],
  [
    'alternate by id',
    [piece(_, 'x', 'read', ''), piece(_, 'y', 'read', ''), piece(_, 'x', _, a), piece(_, 'y', _, b)],
    [readA, readB],
  ],
  ['come again whole', [piece(0, 'x', 'read', '{"path"'), piece(0, _, _, ':"a"}'), piece(0, _, _, a)], [readA]],
  ['open with an empty object', [piece(0, 'x', 'read', '{}'), piece(0, _, _, a)], [readA]],
  ['hold nested objects', [piece(0, 'x', 'read', '{"a":[{},'), piece(0, _, _, '{}]}')], ['read {"a":[{},{}]}']],
])('calls are assembled from pieces that %s', async (_title, pieces, expected) => {
  const { access } = await modelSaying([pieces.map((one) => raw(chunk({ tool_calls: [one] })))])
  const { calls } = await replyTo(access)
  expect(calls.map((call) => `${call.name} ${call.arguments}`)).toEqual(expected)
  expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(expected.length)
})

test.each([
  [{ reasoning: 'Hm', content: 'Hi' }],
  [{ reasoning: 'Hm', reasoning_content: 'Hm', content: 'Hi' }],
  [{ reasoning_details: [{ type: 'reasoning.text', text: 'Hm' }], content: 'Hi' }],
  [
    {
      content: [
        { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] },
        { type: 'text', text: 'Hi' },
      ],
    },
  ],
])('reasoning is shown once when it comes as %j', async (delta) => {
  const { access } = await modelSaying([raw(chunk(delta))])
  expect(await replyTo(access)).toMatchObject({ reasoning: 'Hm', text: 'Hi' })
})

describe('think tags', () => {
  test.each([
    ['\n<think>a < b </thin</think>\n\n  Use <think> so.', 'a < b </thin', '  Use <think> so.'],
    ['The tag <think>x</think> stays.', '', 'The tag <think>x</think> stays.'],
    ['<think>never closed </th', 'never closed </th', ''],
    [' <thing>', '', ' <thing>'],
    ['<thi', '', '<thi'],
  ])('%j is read alike however it is split', (whole, reasoning, text) => {
    const cuts = fc.array(fc.nat(whole.length)).map((places) => [0, ...places.sort((x, y) => x - y)])
    const holds = fc.property(cuts, (places) => {
      const seen = { reasoning: [], text: [] }
      const tags = new ThinkTags({ text: (one) => seen.text.push(one), reasoning: (one) => seen.reasoning.push(one) })
      for (const [index, place] of places.entries()) tags.write(whole.slice(place, places[index + 1]))
      tags.flush()
      expect([seen.reasoning.join(''), seen.text.join('')]).toEqual([reasoning, text])
    })
    fc.assert(holds, { seed: 1 })
  })

  test('are split out of a real stream, and held text is not lost when it fails', async () => {
    const { access } = await modelSaying([say('<th', 'ink>Hm</', 'think>Hi'), [say('<'), cut()]])
    expect(await replyTo(access)).toMatchObject({ reasoning: 'Hm', text: 'Hi' })
    expect((await attempt(access)).text).toBe('<')
  })
})
