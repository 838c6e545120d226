import fs from 'node:fs'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { indexPath } from '../../actors/conversation/archive/index-file.ts'
import { archive } from '../../contracts/archive.ts'
import { chat } from '../conversation/chat.ts'
import { temporaryFolder } from '../support/folders.ts'
import { hang, say } from '../support/scripted-model.ts'
import { eventually, stage } from '../support/stage.ts'
import { history } from './history.ts'

const searching = (play) => (query, limit?) => play.ask(archive.at(), 'search', { query, limit })

async function library(conversations = {}, home = temporaryFolder()) {
  const past = history(home)
  onTestFinished(past[Symbol.dispose])
  for (const [id, texts] of Object.entries(conversations)) past.said(id, texts)
  const play = await stage({ home })
  const search = searching(play)
  const marked = async (query) => (await search(query)).map(({ before, match, after }) => `${before}[${match}]${after}`)
  return { ...play, past, search, marked, file: indexPath(home) }
}

test.each([
  ['Docker', '我们使用[Docker]部署服务'],
  ['部署服务', '我们使用Docker[部署服务]'],
  ['用docker部', '我们使[用Docker部]署服务'],
  ['猫', '一只[猫]在沙发上'],
  ['上', '一只猫在沙发[上]'],
  ['test', 'the latest [test]s pass'],
  ['PASS lat', 'the latest tests [pass]'],
  ['ｄｏｃ', '我们使用[Doc]ker部署服务'],
  ['api', 'ﬁne ＡＢ [ＡＰＩ] Café'],
  ['cafe', 'ﬁne ＡＢ ＡＰＩ [Café]'],
  ['c++', 'NOT in [C++] or "near"'],
  ['NOT (or) near*', 'NOT in C++ or "[near]"'],
  ['"near', 'NOT in C++ or ["near]"'],
  ['🎉', 'done[🎉]'],
  ['검색', '전체[검색]을'],
])('%s finds %s', async (query, expected) => {
  const { marked } = await library({
    one: ['我们使用Docker部署服务', '一只猫在沙发上', 'the latest tests pass', 'ﬁne ＡＢ ＡＰＩ Café'],
    two: ['NOT in C++ or "near"', 'done🎉', '전체검색을', '部署 署服 服务'],
  })
  expect(await marked(query)).toEqual([expected])
})

test('every word must be there, and operators are only words', async () => {
  const { search } = await library({ one: ['red apples', 'green pears'] })
  for (const query of ['red pears', 'red OR green', 'pples', 'words:red', '"', '*', '', '  '])
    expect(await search(query), query).toEqual([])
})

test('any text is found by itself, and no query fails', async () => {
  const sample = await fc.sample(fc.string({ unit: 'grapheme', maxLength: 12 }), { seed: 1, numRuns: 150 })
  const texts = sample.map((text) => `${text} x`)
  const { search } = await library(Object.fromEntries(texts.map((text, index) => [`c${index}`, [text]])))
  for (const [index, text] of texts.entries())
    expect(
      (await search(text, 200)).map((hit) => hit.conversationId),
      text,
    ).toContain(`c${index}`)
})

test('titles come first, then the newest messages, and one long conversation does not crowd out the rest', async () => {
  const { past, search } = await library({ old: ['plum'], long: Array(100).fill('plum') })
  past.said('named', ['other'], 'Plum jam')
  past.run("UPDATE conversations SET archived = 1 WHERE id = 'old'")
  expect(await search('plum')).toMatchObject([
    { conversationId: 'named', title: 'Plum jam', turnId: null, role: null, match: 'Plum', after: ' jam' },
    { conversationId: 'long', role: 'assistant', archived: false },
    { conversationId: 'long', role: 'user' },
    { conversationId: 'old', archived: true },
  ])
  expect(await search('plum', 2)).toHaveLength(2)
})

test('a hit deep in a long message is cut out on one line', async () => {
  const { marked } = await library({ one: [`${'ﬁ😀é\n'.repeat(5000)}needle\n${'😀'.repeat(500)}`] })
  expect(await marked('needle')).toEqual([`…${'ﬁ😀é '.repeat(6)}[needle] ${'😀'.repeat(59)}…`])
})

test('a reply is found while it streams and after it is interrupted, and a new title at once', async () => {
  const play = await chat([[say('The zebra'), hang()]])
  const search = searching(play)
  expect(await search('zebra')).toEqual([])
  const turn = play.send('Go on')
  await turn.says('zebra')
  expect(await search('zebra')).toMatchObject([{ turnId: turn.id(), role: 'assistant' }])
  await play.crash()
  await play.tell('update', { title: 'Stripes' })
  expect(await search('zebra')).toMatchObject([{ title: 'Stripes' }])
  expect(await search('stri')).toMatchObject([{ turnId: null }])
})

test('a replaced turn is found only in the archived copy that keeps it', async () => {
  const play = await chat([say('aardvark'), say('antelope')])
  const search = searching(play)
  const first = await play.turn('Name one')
  expect(await search('aardvark')).toHaveLength(1)
  await play.turn('Name two', { replace: first.id() })
  expect(await search('aardvark')).toMatchObject([{ archived: true }])
  expect(await search('antelope')).toHaveLength(1)
})

test.each([2, 400])('%i deleted messages leave no trace in the index', async (count) => {
  const { past, search, ask, file } = await library({
    kept: Array(200).fill('kept words'),
    secret: Array(count).fill('xylophone 机密'),
  })
  expect(await search('xylophone')).toHaveLength(2)
  past.run("DELETE FROM conversations WHERE id = 'secret'")
  past.said('later', ['reused ids'])
  await ask(archive.at(), 'tidy', {})
  expect(fs.readFileSync(file, 'utf8')).not.toMatch(/xyl|lophone|机|密/)
  expect(await search('xylophone')).toEqual([])
  expect([await search('kept'), await search('reused')].map((hits) => hits.length)).toEqual([2, 1])
})

test('only a search makes the index, an empty one too, and only its owner can read it', async () => {
  const { search, ask, file } = await library({ one: ['marmalade'] })
  await ask(archive.at(), 'tidy', {})
  expect(fs.existsSync(file)).toBe(false)
  await search('')
  await eventually(() => expect(fs.readFileSync(file, 'utf8')).toContain('marmalade'))
  if (process.platform !== 'win32') expect(fs.statSync(file).mode & 0o077).toBe(0)
})

test.each([
  ['missing', () => undefined],
  ['not a database', () => 'nonsense'.repeat(1000)],
  ['damaged', (bytes) => bytes.fill(7, 8192)],
  ['cut short', (bytes) => bytes.subarray(0, 9000)],
  ['of another release', (bytes) => bytes.fill(9, 60, 64)],
])('an index that is %s is built again', async (_, spoil) => {
  const before = await library({ one: ['marmalade'] })
  await before.search('marmalade')
  await before.close()
  const spoilt = spoil(fs.readFileSync(before.file))
  if (spoilt) fs.writeFileSync(before.file, spoilt)
  else fs.rmSync(before.file)
  expect(await (await library({}, before.home)).search('marmalade')).toHaveLength(1)
})

test("another database's index is put right, though the ids and lengths of the messages are the same", async () => {
  const [before, after] = [await library({ one: ['marmalade'] }), await library()]
  after.past.said('one', ['tangerine'])
  await before.search('marmalade')
  fs.cpSync(before.file, after.file)
  expect(await after.search('marmalade')).toEqual([])
  expect(await after.search('tangerine')).toHaveLength(1)
})

test('a catch-up that was cut short goes on after a restart', async () => {
  const play = await library({ first: ['alpha'], bulk: Array(20_000).fill('some more words'), last: ['omega'] })
  await play.search('')
  await eventually(() => expect(fs.readFileSync(play.file, 'latin1').includes('alpha')).toBe(true))
  await play.close()
  const { search } = await library({}, play.home)
  expect([await search('alpha'), await search('omega')].flat()).toHaveLength(2)
})
