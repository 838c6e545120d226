import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'

async function begun(args, files = {}) {
  const model = await scriptedModel(({ body }) => say(body.messages.at(-1).content.toUpperCase()))
  const { run } = product({ model, files })
  const [{ conversationId: id }] = (await run(['run', '--json', ...args])).events()
  const json = async (...words) => JSON.parse((await run(['conversation', ...words, '--json'])).stdout)
  return { run, id, json, model }
}

test('a turn is retried, edited and branched, and keeps its files', async () => {
  const { run, id, json } = await begun(['--file', 'a.txt', '--file', 'b.txt'], { 'a.txt': 'apple', 'b.txt': 'bean' })
  expect((await run(['conversation', 'retry', id])).stdout).toMatch(/APPLE.*BEAN/s)
  const [, turnId] = (await run(['conversation', 'show', id, '--last', '1'])).stdout.match(/^turn (\S+)$/m)
  expect((await run(['conversation', 'edit', id, turnId, '- count them'])).stdout).toMatch(/APPLE.*- COUNT THEM/s)
  expect(await json('list', '--archived')).toHaveLength(2)
  const branch = await json('branch', id)
  expect((await json('show', branch.id)).messages).toMatchObject([{ text: '- count them' }, { status: 'completed' }])
})

test('--continue goes on with the latest conversation, though an older one is pinned', async () => {
  const { run, id, json, model } = await begun(['older'])
  expect(await json('set', id, '--pin')).toMatchObject({ pinned: true, archived: false })
  await run(['run', 'newer'])
  await run(['run', '-c', 'more'])
  expect(model.requests[2].raw).toContain('newer')
  expect(await json('set', id, '--no-pin', '--archive')).toMatchObject({ pinned: false, archived: true })
})

test.for([
  [['--file', 'a.bin'], 'a.bin is not a text file'],
  [['--file', 'none.txt'], 'There is no file none.txt'],
  [[' '], 'it is empty'],
])('run %j is refused as bad input', async ([args, words]) => {
  const { run } = product({ model: await scriptedModel([]), files: { 'a.bin': '\0'.repeat(9) } })
  expect(await run(['run', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) })
})
