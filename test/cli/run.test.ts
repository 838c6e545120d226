import fs from 'node:fs'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { call, hang, say, scriptedModel } from '../support/scripted-model.ts'

const echo = () => scriptedModel(({ body }) => say(body.messages.at(-1).content))
const reading = () => scriptedModel([call('read', { path: 'a.txt' }), say('It says ', 'apple.')])

test('the reply alone goes to stdout, and the tools to stderr', async () => {
  const { run } = product({ model: await reading(), files: { 'a.txt': 'apple' } })
  expect(await run(['run', 'read', 'it'])).toMatchObject({
    code: 0,
    stdout: 'It says apple.\n',
    stderr: '• read a.txt\n',
  })
})

test('with --json the events run from accepted to done', async () => {
  const { run } = product({ model: await reading(), files: { 'a.txt': 'apple' } })
  const events = (await run(['run', 'read it', '--json'])).events()
  expect(events[0].type).toBe('accepted')
  expect(events.filter(({ type }) => type === 'tool').map(({ status }) => status)).toEqual(['running', 'completed'])
  expect(events.at(-1)).toEqual({ type: 'done', status: 'completed' })
})

test.for([
  [['- fix this', 'now'], '- fix this now'],
  [['-c is broken'], '-c is broken'],
  [['--', '-v'], '-v'],
])('the arguments %j are a prompt, though they begin with a dash', async ([args, prompt]) => {
  expect((await product({ model: await echo() }).run(['run', ...args])).stdout).toBe(`${prompt}\n`)
})

test.for(['utf-16', 'gbk'])('stdin in %s is read as its text', async (encoding) => {
  const input = iconv.encode('请帮我检查这个文件的内容\r\n', encoding)
  const { stdout } = await product({ model: await echo() }).run(['run', 'Translate:', '-'], { input })
  expect(stdout).toBe('Translate:\n\n请帮我检查这个文件的内容\n')
})

test('--continue brings the history of the latest conversation in the folder', async () => {
  const model = await echo()
  const { run } = product({ model })
  await run(['run', 'first'])
  await run(['run', '--continue', 'second'])
  expect(model.requests[1].body.messages.slice(1).map(({ content }) => content)).toEqual(['first', 'first', 'second'])
})

test.for([
  [['--timeout', '0.2s'], hang(), 'timed_out'],
  [['--max-model-calls', '1'], call('list'), 'budget_exceeded'],
])('the limit %j ends the turn with exit code 1', async ([flags, reply, status]) => {
  const { code, events } = await product({ model: await scriptedModel([reply]) }).run(['run', 'go', '--json', ...flags])
  expect([code, events().at(-1).status]).toEqual([1, status])
})

test('the turn is cancelled when the reader of its output leaves', async () => {
  const left = Promise.withResolvers()
  const model = await scriptedModel([[say('one\n'), left.promise, hang()]])
  const turn = product({ model }).launch(['run', 'go'])
  await turn.prints('one')
  turn.child.stdout.destroy().on('close', () => left.resolve(say('two\n')))
  expect(await turn.ended).toMatchObject({ code: 130, stderr: 'It was cancelled.\n' })
})

test.runIf(fs.existsSync('/dev/full'))('output that cannot be written is a failure', async () => {
  const under = ['sh', '-c', 'exec "$@" > /dev/full', 'sh']
  const { code, stderr } = await product().run(['project', 'list'], { under })
  expect([code, stderr]).toEqual([1, 'The output could not be written (ENOSPC).\n'])
})
