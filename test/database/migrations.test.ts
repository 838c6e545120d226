import fs from 'node:fs'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { Connection } from '../../actors/database/connection.ts'
import { migrate } from '../../actors/database/migrate.ts'
import { temporaryFolder } from '../support/folders.ts'

const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')"
const second = 'ALTER TABLE notes ADD COLUMN author'

function open(file, migrations) {
  const connection = new Connection(file)
  try {
    migrate(connection, migrations)
  } finally {
    connection.close()
  }
}

function query(file, sql) {
  using sqlite = new DatabaseSync(file)
  return sqlite.prepare(sql).all()
}

function existing(migrations = [first]) {
  const file = path.join(temporaryFolder(), 'data.db')
  open(file, migrations)
  return file
}

function expectLeftAlone(file, code) {
  const before = fs.readFileSync(file)
  expect(() => open(file, [first, second])).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(file) }),
  )
  expect(fs.readFileSync(file).equals(before)).toBe(true)
}

test('a migration is preceded by a backup of the old version', () => {
  const file = existing()
  const backups = path.join(path.dirname(file), 'backups')
  expect(fs.existsSync(backups)).toBe(false)
  open(file, [first, second])
  expect(query(file, 'SELECT * FROM notes')).toEqual([{ text: 'kept', author: null }])
  expect(query(path.join(backups, 'data-v1.db'), 'SELECT * FROM notes')).toEqual([{ text: 'kept' }])
  if (process.platform !== 'win32') expect(fs.statSync(backups).mode & 0o077).toBe(0)
})

test('when one migration fails, none is applied', () => {
  const file = existing()
  expect(() => open(file, [first, second, 'DROP TABLE missing'])).toThrow('no such table')
  expect(query(file, 'SELECT * FROM notes, pragma_user_version')).toEqual([{ text: 'kept', user_version: 1 }])
})

test('without a backup there is no migration', () => {
  const file = existing()
  fs.writeFileSync(path.join(path.dirname(file), 'backups'), 'in the way')
  expect(() => open(file, [first, second])).toThrow(expect.objectContaining({ code: 'storage.unusable' }))
  expect(query(file, 'PRAGMA user_version')).toEqual([{ user_version: 1 }])
})

test('a newer file is left alone', () => expectLeftAlone(existing([first, second, 'SELECT 1']), 'storage.newer'))

test.each([
  ['header', (bytes) => bytes.fill(7, 0, 100)],
  ['schema', (bytes) => bytes.fill(7, 100, 4096)],
  ['table', (bytes) => bytes.fill(7, 4096)],
  ['length', (bytes) => bytes.subarray(0, 3000)],
])('a file with a damaged %s is left alone', (_, damage) => {
  const file = existing()
  fs.writeFileSync(file, damage(fs.readFileSync(file)))
  expectLeftAlone(file, 'storage.damaged')
})

test.each(['CREATE TABLE theirs (x)', 'PRAGMA application_id = 7', 'PRAGMA user_version = 1'])(
  "another program's file (%s) is left alone",
  (sql) => {
    const file = path.join(temporaryFolder(), 'data.db')
    query(file, sql)
    expectLeftAlone(file, 'storage.foreign')
  },
)

test('a locked file is left alone', () => {
  const file = existing()
  using other = new DatabaseSync(file)
  other.exec('BEGIN IMMEDIATE')
  expectLeftAlone(file, 'storage.locked')
})
