import fs from 'node:fs'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { scriptedModel } from '../support/scripted-model.ts'

async function used() {
  const troupe = product({ model: await scriptedModel() })
  await troupe.json(['run', 'first'])
  return { ...troupe, file: path.join(troupe.home, 'troupe.db') }
}

const oneSentence = (words) => ({ code: 1, stderr: expect.stringMatching(new RegExp(`^.*${words}.*\\.\\n$`)) })

function markAsNewer(file) {
  using sqlite = new DatabaseSync(file)
  sqlite.exec('PRAGMA user_version = 9999')
}

test.for([
  ['overwritten', (file) => fs.writeFileSync(file, 'not a database '.repeat(100)), 'is damaged'],
  ['cut short', (file) => fs.truncateSync(file, 10_000), 'is damaged'],
  ['from a newer Troupe', markAsNewer, 'a newer Troupe'],
])('a database that is %s is left as it is, with one sentence', async ([, spoil, words]) => {
  const { run, file } = await used()
  spoil(file)
  const before = fs.readFileSync(file)
  expect(await run(['run', 'second'])).toMatchObject(oneSentence(words))
  expect(await run(['serve', '--port', '0'])).toMatchObject({ ...oneSentence(words), stdout: '' })
  expect(fs.readFileSync(file).equals(before)).toBe(true)
})

test('a database that another program has locked gives one sentence, and works once it is free', async () => {
  const { run, json, file } = await used()
  const other = new DatabaseSync(file)
  other.exec('BEGIN IMMEDIATE')
  expect(await run(['run', 'second'])).toMatchObject(oneSentence('has locked the database'))
  other.close()
  expect(await json(['conversation', 'list'])).toHaveLength(1)
})

test('a data folder that is a file is named', async () => {
  const { run, home } = product()
  fs.writeFileSync(home, '')
  expect(await run(['status'])).toMatchObject(oneSentence('cannot be read or written'))
})
