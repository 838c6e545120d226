import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Connection } from '../../actors/database/connection.ts'
import { Database } from '../../actors/database/database.ts'
import { migrate } from '../../actors/database/migrate.ts'
import { temporaryFolder } from '../support/folders.ts'

function notes() {
  const connection = new Connection(path.join(temporaryFolder(), 'data.db'))
  onTestFinished(() => connection.close())
  migrate(connection, ['CREATE TABLE notes (text)'])
  const life = new AbortController()
  const database = new Database(connection, life.signal)
  const add = () => database.run("INSERT INTO notes VALUES ('x')")
  return { database, life, add, stored: () => database.all('SELECT * FROM notes') }
}

test('a transaction that fails leaves nothing, not even of one inside it', () => {
  const { database, add, stored } = notes()
  const work = () => [database.transaction(add), database.run('nonsense')]
  expect(() => database.durably(work)).toThrow('syntax error')
  expect(stored()).toEqual([])
})

test('an actor that has crashed can write no more, not even what it had put off', async () => {
  const { database, life, add, stored } = notes()
  const done = vi.fn()
  database.soon(add, done)
  life.abort()
  expect(add).toThrow()
  await new Promise(setImmediate)
  expect([stored(), done.mock.calls]).toEqual([[], []])
})
