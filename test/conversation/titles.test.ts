import { expect, test } from 'vitest'
import { hang, say } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'
import { chat, longPrompt, unavailable } from './chat.ts'

const titled = (play, title) => eventually(async () => expect((await play.tell('heading')).title).toBe(title))

test('a short prompt is its own title', async () => {
  const play = await chat()
  await play.turn(' Fix\nthe build ')
  await titled(play, 'Fix the build')
  expect(play.model.internal).toEqual([])
})

test('a long prompt is named once, by a call that has no tools and is not counted', async () => {
  const play = await chat([], { internal: [say('"A tour."')] })
  expect((await play.turn(longPrompt, { limits: { modelCalls: 1 } })).status).toBe('completed')
  await titled(play, 'A tour')
  await play.turn(longPrompt)
  expect(play.model.internal.map(({ body }) => body.tools)).toEqual([undefined])
})

test("the user's title wins over one that is on its way", async () => {
  const gate = Promise.withResolvers()
  const play = await chat([], { internal: [[gate.promise, say('Theirs')]] })
  await play.turn(longPrompt)
  await play.tell('update', { title: 'Mine' })
  gate.resolve()
  await play.rests()
  await titled(play, 'Mine')
})

test('a title that failed is asked for again with the next turn, from the first prompt', async () => {
  const play = await chat([], { internal: [unavailable(), say('A tour')] })
  expect((await play.turn(longPrompt)).status).toBe('completed')
  await play.rests()
  await play.turn('Thanks')
  await titled(play, 'A tour')
  expect(play.model.internal[1].raw).toContain(longPrompt)
})

test('a title takes nothing from a budget of tokens', async () => {
  const play = await chat()
  expect((await play.turn(longPrompt, { limits: { tokens: 4000 } })).status).toBe('completed')
  expect(play.model.internal).toEqual([])
})

test('cancelling after the turn ends the call for a title', async () => {
  const play = await chat([], { internal: [hang()] })
  await play.turn(longPrompt)
  await eventually(() => expect(play.model.internal).toHaveLength(1))
  await play.tell('cancel')
  await play.model.internal[0].closed
})
