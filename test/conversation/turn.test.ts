import { describe, expect, test } from 'vitest'
import { protocols } from '../../contracts/model.ts'
import { call, say, think, truncate, usage } from '../support/scripted-model.ts'
import { threadModes } from '../support/stage.ts'
import { chat } from './chat.ts'

const image = { mediaType: 'image/png', data: 'iVBORw0KGgoAAAANSUhEUg==' }

describe.each(threadModes.flatMap((threads) => protocols.map((protocol) => ({ threads, protocol }))))(
  'over $protocol, on $threads threads',
  (options) => {
    test('a turn thinks, uses tools, answers, and is stored with its cost', async () => {
      const play = await chat(
        [
          [think('Both files.'), say('Read', 'ing.'), call('read', { path: 'a.txt' }), call('read', { path: 'b.txt' })],
          [
            call('write', { path: 'c.txt', content: 'one' }),
            call('edit', { path: 'c.txt', oldText: 'one', newText: 'two' }),
          ],
          [say('Done.'), usage({ inputTokens: 800, outputTokens: 80 })],
        ],
        {
          ...options,
          files: { 'a.txt': 'apple', 'b.txt': 'birch', 'AGENTS.md': 'Always rhyme.' },
          settings: { prices: { input: 1, output: 10 } },
        },
      )
      const turn = await play.turn('Go', { images: [image] })

      expect(turn.status).toBe('completed')
      expect(turn.events[0].type).toBe('accepted')
      expect(turn.text()).toBe('Reading.Done.')
      expect(turn.all('tool').map(({ name, status }) => `${name} ${status}`)).toEqual([
        ...['read running', 'read running', 'read completed', 'read completed'],
        ...['write running', 'write completed', 'edit running', 'edit completed'],
      ])
      expect(play.read('c.txt')).toBe('two')
      const [first, second] = play.model.requests
      expect(first.raw).toContain('Always rhyme.')
      expect(first.raw).toContain(image.data)
      expect(second.results).toEqual([expect.stringContaining('apple'), expect.stringContaining('birch')])

      const [prompt, answer] = (await play.tell('show')).messages
      expect(prompt).toMatchObject({ role: 'user', text: 'Go', images: [image] })
      expect(answer).toMatchObject({ text: 'Reading.\n\nDone.', status: 'completed' })
      expect(answer.parts.map(({ type }) => type).join(' ')).toBe('reasoning text tool tool tool tool text')
      expect(answer.usage).toMatchObject({ inputTokens: 1000, outputTokens: 100, cost: expect.closeTo(0.002, 9) })
    })
  },
)

test('a tool that fails is reported to the model, and the turn goes on', async () => {
  const play = await chat([call('read', { path: 'missing.txt' })])
  expect((await play.turn('Go')).status).toBe('completed')
  expect(play.model.requests[1].results[0]).toContain('missing.txt')
})

test("a reply that meets the connection's output limit fails, and keeps its text", async () => {
  const play = await chat([[say('Half'), truncate()]])
  expect((await play.turn('Go')).fault.code).toBe('conversation.truncated')
  expect(await play.answers()).toMatchObject([{ text: 'Half', status: 'failed' }])
})

test('NUL is stored as it is, and half a surrogate pair as a replacement character', async () => {
  const play = await chat([[say('c\0d\udc00', '\ud83d', '\ude00'), call('read', { path: 'x\0\ud800' })]])
  expect((await play.turn('a\0b\ud800')).status).toBe('completed')
  expect((await play.tell('show')).messages.map(({ text }) => text)).toEqual(['a\0b\ufffd', 'c\0d\ufffd😀\n\ndone'])
})

test.each(threadModes)('conversations run side by side on %s threads', async (threads) => {
  const everyoneAsked = Promise.withResolvers()
  const play = await chat(
    ({ index, body }) => {
      if (index === 9) everyoneAsked.resolve()
      return [everyoneAsked.promise, say(body.messages.at(-1).content)]
    },
    { threads },
  )
  const prompts = Array.from({ length: 10 }, (_, number) => `Prompt ${number}`)
  const turns = await Promise.all(
    prompts.map((text) => play.turn(text, { conversationId: undefined, cwd: play.folder })),
  )
  expect(turns.map((turn) => turn.text())).toEqual(prompts)
})

test('a turn with neither words nor calls has failed', async () => {
  const play = await chat([think('Hmm')])
  await play.turn('Well?')
  expect((await play.answers())[0]).toMatchObject({ status: 'failed', fault: { code: 'conversation.noAnswer' } })
})
