import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { changesThings, loadTool, toolDefinitions } from '../../actors/tools/catalogue.ts'
import { HeadAndTail } from '../../actors/tools/head-and-tail.ts'
import { readInstructions } from '../../actors/tools/instructions.ts'
import { shorten } from '../../actors/tools/shorten.ts'
import { generalFault } from '../../contracts/fault.ts'
import { eventually } from '../support/stage.ts'
import { failure, workbench } from './workbench.ts'

test.each(toolDefinitions())(
  'what the model is told of $name is what the tool accepts',
  async ({ name, parameters }) => {
    const shape = ({ properties, required = [] }) => [
      required,
      Object.entries(properties).map(([key, { type }]) => [key, type]),
    ]
    expect(shape(parameters)).toEqual(shape(z.toJSONSchema((await loadTool(name)).input)))
  },
)

test('the catalogue is small, and only tools that look may run side by side', () => {
  expect(JSON.stringify(toolDefinitions()).length).toBeLessThan(2800)
  const names = toolDefinitions().map(({ name }) => name)
  expect(names.filter((name) => !changesThings(name))).toEqual(['read', 'list', 'search', 'web_fetch'])
})

test.each([
  ['write', '{"path": "a", "content": "unfini', 'cut off'],
  ['write', '{"path": "a"}', 'content'],
  ['write', '{"path": "a", "content": "", "append": true}', 'append'],
  ['write', '[]', 'expected object'],
  ['write', '{"path": "a\\u0000b", "content": ""}', 'path'],
  ['constructor', '{}', 'the tools are read, write'],
])('%s with %s is not run, and the model is told why', async (name, json, words) => {
  const { call, folder, checkpoints } = await workbench()
  expect(await call(name, json)).toEqual(failure(words))
  expect([fs.readdirSync(folder), checkpoints]).toEqual([[], []])
})

test('no arguments and null fields both mean the defaults', async () => {
  const { call } = await workbench({ a: '' })
  for (const json of ['', '{"path": null}'])
    expect(await call('list', json)).toEqual({ status: 'completed', text: 'a' })
})

test('every call is charged, even one that cannot run, and the one past the budget does nothing', async () => {
  const { call, folder } = await workbench({}, { limits: { toolCalls: 2 } })
  await call('list')
  await call('nothing')
  await expect(call('write', { path: 'a', content: '' })).rejects.toMatchObject({ code: 'budget.toolCalls' })
  expect(fs.readdirSync(folder)).toEqual([])
})

test('results are metered in bytes', async () => {
  const { call, scope } = await workbench({ a: '你好' }, { limits: { bytes: 10 } })
  await call('read', { path: 'a' })
  expect(await scope.remaining()).toEqual({ bytes: 4 })
  await expect(call('read', { path: 'a' })).rejects.toMatchObject({ code: 'budget.bytes' })
})

test.each(['cancelled', 'interrupted'])(
  'a call in a turn that was %s is cancelled and does nothing',
  async (reason) => {
    const { call, scope, folder } = await workbench()
    scope.cancel(reason)
    expect(await call('write', { path: 'a', content: '' })).toMatchObject({ status: 'cancelled' })
    expect(fs.readdirSync(folder)).toEqual([])
  },
)

test('a long result keeps its head and tail, and read pages the rest', async () => {
  const { host, call } = await workbench()
  const text = await shorten(Array.from({ length: 50_000 }, (_, line) => `line ${line + 1}`).join('\n'), host)
  expect(text).toMatch(/^line 1\n[\s\S]{29000,31000}line 50000$/)
  const [, offset, file] = /offset (\d+) of (.*)\]/.exec(text)
  expect((await call('read', { path: file, offset: Number(offset) })).text).toMatch(new RegExp(`^line ${offset}\n`))
  expect(await call('write', { path: file, content: '' })).toEqual(failure('outside the project'))
})

test('only the latest 200 long results are kept', async () => {
  const { host, home } = await workbench()
  for (let count = 0; count < 203; count++) await shorten('x'.repeat(40_001), host)
  expect(fs.readdirSync(path.join(home, 'spaces/p1/outputs'))).toHaveLength(200)
})

test('endless output is held in bounded memory', () => {
  const kept = new HeadAndTail(20)
  for (let count = 0; count < 100; count++) kept.add('0123456789')
  expect(`${kept}`).toBe('012345678901234567\n[980 characters were not kept]\n89')
})

test('a question waits for its answer for as long as the turn lasts', async () => {
  const asked = []
  const askUser = (question) => new Promise((answer) => asked.push({ question, answer }))
  const { call, advance } = await workbench({}, { askUser })
  const outcome = call('ask_user', { question: 'Which?', options: ['a', 'b'], multiple: true })
  await eventually(() => expect(asked).toMatchObject([{ question: { options: ['a', 'b'] } }]))
  await advance(86_400_000)
  asked[0].answer(['a', 'b'])
  expect(await outcome).toEqual({ status: 'completed', text: 'a\nb' })
})

test('a question that is refused fails with the reason', async () => {
  const askUser = () => Promise.reject(generalFault('unexpected', { reason: 'nobody is there' }))
  const { call } = await workbench({}, { askUser })
  expect(await call('ask_user', { question: 'Which?' })).toEqual(failure('nobody is there'))
})

test('AGENTS.md is decoded, bounded and held to the space', async () => {
  const { host, at, home } = await workbench()
  expect(await readInstructions(host)).toBeUndefined()
  fs.writeFileSync(at('AGENTS.md'), Buffer.from('\ufeff用中文\r\n', 'utf16le'))
  expect(await readInstructions(host)).toBe('用中文\n')
  fs.writeFileSync(at('AGENTS.md'), 'rule\n'.repeat(100_000))
  expect(await readInstructions(host)).toMatch(/^[\s\S]{1,40000}There is more/)
  fs.rmSync(at('AGENTS.md'))
  fs.writeFileSync(path.join(home, 'token'), 'private')
  fs.symlinkSync(path.join(home, 'token'), at('AGENTS.md'))
  expect(await readInstructions(host)).toContain('out of reach')
})
