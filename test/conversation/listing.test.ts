import { expect, test } from 'vitest'
import { conversations } from '../../contracts/conversation.ts'
import { hang } from '../support/scripted-model.ts'
import { chat } from './chat.ts'

test('the pinned are listed first and the archived apart, until a prompt brings them back', async () => {
  const play = await chat()
  const ids = async (input) => (await play.list(input)).map(({ id }) => id)
  const newer = await play.ask(conversations.at(), 'create', { projectId: play.projectId })
  expect(await ids()).toEqual([newer.id, play.id])
  expect(await play.tell('update', { pinned: true })).toMatchObject({ pinned: true, archived: false })
  expect(await ids({ projectId: play.projectId })).toEqual([play.id, newer.id])
  await play.tell('update', { archived: true })
  expect([await ids(), await ids({ archived: true })]).toEqual([[newer.id], [play.id]])
  await play.turn('Hello')
  expect([await ids(), await ids({ archived: true })]).toEqual([[play.id, newer.id], []])
})

test('a conversation is working until its last queued turn has ended', async () => {
  const play = await chat([hang(), hang()])
  const first = play.send('One')
  await play.reaches('callingModel')
  const second = await play.queue('Two')
  expect(play.working()).toEqual([play.id])
  first.leave()
  await first.done
  expect(play.working()).toEqual([play.id])
  second.leave()
  await second.done
  expect(play.working()).toEqual([])
})
