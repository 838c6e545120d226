import { expect, onTestFinished, test, vi } from 'vitest'
import { openStore } from '../../actors/conversation/store/store.ts'
import { Connection } from '../../actors/database/connection.ts'
import { Database } from '../../actors/database/database.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import { call, say } from '../support/scripted-model.ts'
import { chat } from './chat.ts'

const settings = { contextWindow: 100_000_000 }

/** Counts what is read from the database from now on, which is what would grow if a step reread the history. */
function rowsRead() {
  const { mock, mockRestore } = vi.spyOn(Database.prototype, 'all')
  onTestFinished(mockRestore)
  return () => mock.results.reduce((rows, { value }) => rows + value.length, 0)
}

test('a history of 5,000 messages is read once in a turn, however many steps that has', async () => {
  const play = await chat([call('list'), call('list'), call('list')], { settings })
  const connection = new Connection(databaseFile(play.home))
  const { database, journal } = openStore(new Database(connection), play.id, play.clock)
  database.transaction(() => {
    for (let number = 0; number < 2500; number++) {
      journal.startTurn(`turn${number}`, { prompt: `Question ${number}` })
      journal.endReply(journal.startReply(`turn${number}`), `Answer ${number}`, '', undefined)
      journal.endTurn(`turn${number}`, { status: 'completed' })
    }
  })
  connection.close()

  const rows = rowsRead()
  await play.turn('One more')
  expect(rows()).toBeLessThan(5050)
  expect(play.model.requests[0].body.messages).toHaveLength(5002)
  expect((await play.tell('show')).messages).toHaveLength(5002)

  const before = rows()
  expect(await play.tell('show', { turns: 20 })).toMatchObject({ earlier: 2481, messages: { length: 40 } })
  expect(await play.tell('earlier', { beforeTurnId: 'turn30', turns: 20 })).toMatchObject({ earlier: 10 })
  expect(rows() - before).toBeLessThan(150)
})

test('a reply of 200,000 characters in 20,000 pieces is shown and stored whole', async () => {
  const pieces = Array.from({ length: 20_000 }, (_, number) => String(number).padEnd(10, '.'))
  const play = await chat([say(...pieces)])
  expect((await play.turn('Go')).text()).toBe(pieces.join(''))
  expect((await play.answers())[0].text).toBe(pieces.join(''))
})

test('each of 500 tool calls in one turn is read back once', async () => {
  const reads = Array.from({ length: 10 }, (_, number) => call('read', { path: 'a.txt', limit: number + 1 }))
  const play = await chat(Array(50).fill(reads), { settings, files: { 'a.txt': 'apple' } })
  const rows = rowsRead()
  expect((await play.turn('Go')).status).toBe('completed')
  expect(rows()).toBeLessThan(600)
  expect(play.model.requests.at(-1).results).toHaveLength(500)
})
