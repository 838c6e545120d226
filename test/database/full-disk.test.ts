import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Connection } from '../../actors/database/connection.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import { chat } from '../conversation/chat.ts'
import { call, say } from '../support/scripted-model.ts'

/** Gives the function that stops the database from growing, or lets it grow again, on every thread. */
function disk() {
  const { mock, mockRestore } = vi.spyOn(Connection.prototype, 'use')
  onTestFinished(mockRestore)
  return (full) => {
    for (const connection of new Set(mock.contexts)) connection.exec(`PRAGMA max_page_count = ${full ? 1 : 1_000_000}`)
  }
}

const large = 'x'.repeat(100_000)

test('a disk that fills in mid-turn fails the turn, keeps all that was shown, and runs no tool', async () => {
  const gate = Promise.withResolvers()
  const play = await chat([[say('Shown'), gate.promise, say(large), call('write', { path: 'a.txt', content: 'a' })]])
  const setFull = disk()
  const turn = play.send('Go')
  await turn.says('Shown')
  setFull(true)
  gate.resolve()

  expect(await turn.done).toMatchObject({ status: 'failed', fault: { code: 'storage.full' } })
  expect((await play.answers())[0].text).toBe(turn.text())
  expect(play.read('a.txt')).toBeNull()
  await expect(play.turn(large)).rejects.toMatchObject({ code: 'storage.full' })
  setFull(false)
  expect((await play.turn('Again')).status).toBe('completed')
})

test('a prompt that cannot be started stays in the queue, and the turn before it keeps its ending', async () => {
  const play = await chat()
  await play.turn('First')
  await play.tell('enqueue', { turnId: 'held', prompt: 'Second' })
  const watcher = play.watch()
  using other = new DatabaseSync(databaseFile(play.home))
  other.exec("CREATE TRIGGER no_room BEFORE INSERT ON turns BEGIN SELECT raise(ABORT, 'no room'); END")

  expect((await play.resume('held').done).status).toBe('failed')
  expect((await play.tell('heading')).queue).toEqual([{ turnId: 'held', prompt: 'Second', held: true }])
  expect(watcher.events.map(({ type }) => type)).not.toContain('done')
})
