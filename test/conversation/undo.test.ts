import { expect, test } from 'vitest'
import { call } from '../support/scripted-model.ts'
import { chat } from './chat.ts'
import { caughtIn } from './standstills.ts'

test('undo and redo change the files, mark the turn and tell the model', async () => {
  const play = await chat([call('write', { path: 'a.txt', content: 'new' })], { files: { 'a.txt': 'old' } })
  await play.turn('Write')
  await play.tell('undo')
  expect([play.read('a.txt'), (await play.answers())[0].undone]).toEqual(['old', true])
  await play.turn('And now?')
  expect(play.model.requests.at(-1).raw).toContain('took back your earlier changes to: a.txt')

  await play.tell('redo')
  expect([play.read('a.txt'), (await play.answers())[0].undone]).toEqual(['new', false])
  await play.turn('And now?')
  expect(play.model.requests.at(-1).raw).toContain('put back your earlier changes to: a.txt')
  expect((await play.tell('show')).messages).toHaveLength(6)
})

test('a prompt sent now waits for an undo to finish', async () => {
  const play = await chat([call('write', { path: 'a.txt', content: 'new' })])
  await play.turn('Write')
  await play.tell('enqueue', { turnId: 'urgent', prompt: 'Now' })
  await Promise.all([play.tell('undo'), play.tell('follow', { turnId: 'urgent', access: play.access, now: true })])
  expect(play.model.requests.at(-1).raw).toMatch(/took back.*Now/)
})

test.each(['undo', 'redo', 'compact', 'delete'])('%s is refused while a turn runs', async (message) => {
  const { play } = await caughtIn('callingModel')
  await expect(play.tell(message)).rejects.toMatchObject({ code: 'conversation.busy' })
})
