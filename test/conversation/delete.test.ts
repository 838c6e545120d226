import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { databaseFile } from '../../actors/thread-services.ts'
import { conversations } from '../../contracts/conversation.ts'
import { call, hang } from '../support/scripted-model.ts'
import { chat, longPrompt } from './chat.ts'

test("deleting removes all that was said, ends the watchers, and leaves the project's files", async () => {
  const play = await chat([call('write', { path: 'a.txt', content: 'new' })], { internal: [hang()] })
  await play.turn(longPrompt)
  await play.tell('enqueue', { turnId: 'held', prompt: 'Later' })
  const watcher = play.watch()
  await play.tell('delete')

  await watcher.answer
  await play.rests()
  expect(await play.ask(conversations.at(), 'list', {})).toEqual([])
  await expect(play.tell('show')).rejects.toMatchObject({ code: 'conversation.notFound' })
  await expect(play.turn('Hello?')).rejects.toMatchObject({ code: 'conversation.notFound' })
  expect(play.read('a.txt')).toBe('new')
  using sqlite = new DatabaseSync(databaseFile(play.home))
  for (const table of ['queued_turns', 'turns', 'messages', 'pieces', 'tool_calls']) {
    expect(sqlite.prepare(`SELECT * FROM ${table}`).all()).toEqual([])
  }
})
