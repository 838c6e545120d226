import { expect, test } from 'vitest'
import { call, hang, say, truncate } from '../support/scripted-model.ts'
import { chat, expectPaired, overflow } from './chat.ts'

const essay = say('Old words. '.repeat(2000))
const notes = () => say('The notes')

test('an overflow is met with a summary, made without tools, and nothing is deleted', async () => {
  const play = await chat([essay, overflow(), say('Fits')], { internal: notes })
  await play.turn('First')
  expect((await play.turn('Second')).text()).toBe('Fits')
  const { raw } = play.model.requests[2]
  expect(raw).toMatch(/The notes.*Second/)
  expect(raw).not.toContain('Old words')
  expect(play.model.internal[0].raw).toContain('Old words')
  expect((await play.answers())[0].text).toHaveLength(22_000)
})

test('a crowded history is compacted before the model refuses it', async () => {
  const play = await chat([essay], { internal: notes, settings: { contextWindow: 8000 } })
  await play.turn('First')
  expect((await play.turn('Second')).all('compacting')).toHaveLength(1)
  expect(play.model.requests[1].raw).not.toContain('Old words')
})

test("compaction in the middle of a turn keeps that turn's prompt word for word", async () => {
  const play = await chat([[essay, call('list')]], { internal: notes, settings: { contextWindow: 8000 } })
  await play.turn('The exact task')
  expect(play.model.requests[1].raw).toMatch(/The notes.*The exact task/)
  expectPaired(play.model.requests[1])
})

test.each([
  ['the summary is no shorter', [essay, overflow()], () => [essay, essay]],
  ['the summary overflows too', [essay, overflow()], () => overflow()],
  ['the request overflows again', [essay, overflow(), overflow()], notes],
])('the turn stops and says so when %s', async (_, script, internal) => {
  const play = await chat(script, { internal })
  await play.turn('First')
  expect((await play.turn('Second')).fault.code).toBe('conversation.tooLong')
  expect(play.model.requests).toHaveLength(script.length)
})

test('a summary that the user asked for outlasts a restart', async () => {
  const play = await chat([essay], { internal: notes })
  const compact = () => play.tell('compact', { access: play.access })
  await play.turn('First')
  const { tokensBefore, tokensAfter } = await compact()
  expect(tokensAfter).toBeLessThan(tokensBefore / 10)
  await expect(compact()).rejects.toMatchObject({ code: 'conversation.nothingToCompact' })
  await play.close()

  const later = await chat([], { after: play })
  await later.turn('Second')
  expect(later.model.requests[0].raw).toContain('The notes')
})

test('a prompt sent now stops a compaction, and the history stays whole', async () => {
  const play = await chat([essay], { internal: [hang()] })
  await play.turn('First')
  const compaction = play.tell('compact', { access: play.access }).catch((error) => error.code)
  await play.reaches('work.compacting')
  await play.turn('Urgent', { now: true })
  expect(await compaction).toBe('stop.cancelled')
  expect(play.model.requests[1].raw).toContain('Old words')
})

test('a summary that was cut short replaces nothing', async () => {
  const play = await chat([essay], { internal: () => [say('The us'), truncate()] })
  await play.turn('First')
  await expect(play.tell('compact', { access: play.model.access })).rejects.toMatchObject({
    code: 'conversation.summaryCut',
  })
  await play.turn('Second')
  expect(play.model.requests[1].raw).toContain('Old words')
})
