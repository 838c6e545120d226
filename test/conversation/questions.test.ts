import { expect, test } from 'vitest'
import { call } from '../support/scripted-model.ts'
import { threadModes } from '../support/stage.ts'
import { chat } from './chat.ts'

const asking = [call('ask_user', { question: 'Which colour?', options: ['red', 'blue'] })]

test.each(threadModes)('an answer goes to the model, once, on %s threads', async (threads) => {
  const play = await chat(asking, { threads })
  const turn = play.send('Paint', { attended: true })
  const { id } = await turn.yields('question')
  expect((await play.tell('show')).questions).toEqual([{ id, question: 'Which colour?', options: ['red', 'blue'] }])
  const answer = () => play.tell('answer', { questionId: id, answers: ['blue'] })
  await answer()
  await turn.done
  expect(play.model.requests[1].results).toEqual(['blue'])
  await expect(answer()).rejects.toMatchObject({ code: 'conversation.noSuchQuestion' })
})

test('a question fails at once when nobody is there', async () => {
  const play = await chat(asking)
  expect((await play.turn('Paint')).all('question')).toEqual([])
  expect(play.model.requests[1].results[0]).toContain('Nobody is there')
})

test('a watcher counts as somebody, and cancelling closes the question', async () => {
  const play = await chat(asking)
  play.watch()
  const turn = play.send('Paint')
  const { id } = await turn.yields('question')
  await play.tell('cancel')
  expect((await turn.done).status).toBe('cancelled')
  expect(turn.all('question_closed')).toMatchObject([{ id }])
})
