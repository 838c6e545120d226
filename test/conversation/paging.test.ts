import { expect, test } from 'vitest'
import { call, say } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'
import { chat } from './chat.ts'

test.each([1, 2, 5, 9])('pages of %i turns add up to the whole conversation', async (turns) => {
  const play = await chat([say('a'), call('list'), say('b')])
  for (const prompt of 'ABCDE') await play.turn(prompt)
  let { messages, earlier } = await play.tell('show', { turns })
  expect(earlier).toBe(Math.max(0, 5 - turns))
  while (earlier > 0) {
    const page = await play.tell('earlier', { beforeTurnId: messages[0].turnId, turns })
    messages = [...page.messages, ...messages]
    earlier = page.earlier
  }
  expect(messages).toEqual((await play.tell('show')).messages)
  expect(messages[1]).toMatchObject({ model: play.access.model, at: play.clock.now(), durationMs: 0 })
})

test('each watcher gets later views of its own length', async () => {
  const play = await chat([call('write', { path: 'a.txt', content: 'a' })])
  for (const prompt of 'ABC') await play.turn(prompt)
  const watchers = [play.watch({ turns: 1 }), play.watch()]
  await play.tell('undo')
  const lengths = ({ events }) => events.map(({ view }) => view.messages.length).join()
  await eventually(() => expect(watchers.map(lengths)).toEqual(['2,2', '6,6']))
})

test('a page before a turn that is not there is refused', async () => {
  const earlier = (await chat()).tell('earlier', { beforeTurnId: 'none', turns: 1 })
  await expect(earlier).rejects.toMatchObject({ code: 'conversation.noSuchTurn' })
})
