import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { conversationMachine } from '../../machines/conversation.ts'
import { asTest } from '../../shell/inspector/as-test.ts'
import { exportTest, exportTrace } from '../../shell/inspector/inspector.ts'
import { machineOf } from '../../shell/inspector/machine-of.ts'
import { replay } from '../../shell/inspector/replay.ts'
import { readTrace, writeTrace } from '../../shell/inspector/trace-file.ts'
import { redact } from '../../supervisor/host/redact.ts'
import { chat } from '../conversation/chat.ts'
import { temporaryFolder } from '../support/folders.ts'
import { call, say } from '../support/scripted-model.ts'
import { busyChat } from './busy-chat.ts'

const root = path.resolve(import.meta.dirname, '../..')
const traceOf = ({ supervisor }, address = undefined) => readTrace(exportTrace(supervisor, address), 'trace.json')
const machineSteps = (trace) => trace.filter((step) => step.replay)

/** One turn of many steps, in a trace too small to keep its start. */
async function longTurn() {
  const read = call('read', { path: 'a.txt' })
  const play = await chat(({ index }) => (index < 30 ? read : say('Done.')), {
    files: { 'a.txt': 'a' },
    traceCapacity: 55,
  })
  await play.turn('go')
  await play.rests()
  return play
}

test('an export, and a test made from it, hold no key, prompt, reply, path or digest', async () => {
  const play = await busyChat()
  const exported = exportTrace(play.supervisor)
  expect(exported).toMatch(/"kind":"calledTools".*"code":"model\./s)
  for (const text of [exported, await exportTest(play.supervisor, play.address)]) {
    expect(text).not.toMatch(/planted|["']#/)
    expect(text).not.toContain(path.basename(play.folder))
  }
})

test('equal strings get equal tokens, and keys that are not field names are hidden too', () => {
  const { value } = redact({
    a: 'one',
    b: ['two', 'one', '', 3, true],
    env: { MY_KEY: 'two' },
    bytes: Buffer.from('x'),
  })
  const step = { seq: 1, address: 'conversation:a', event: 'e', to: 's', replay: { payload: value, cut: false } }
  expect(readTrace(writeTrace([step]), '')[0].replay.payload).toEqual({
    a: '~1',
    b: ['~2', '~1', '', 3, true],
    env: { '~3': '~2' },
    bytes: {},
  })
})

test('a payload that is huge or circular is cut, and what is kept can be read back', () => {
  const circle = {}
  circle.next = circle
  for (const payload of [circle, { files: Array(100_000).fill(['a', 'b']) }]) {
    const { value, cut } = redact(payload)
    const text = writeTrace([{ seq: 1, address: 'a:b', event: 'e', to: 's', replay: { payload: value, cut } }])
    expect(text.length).toBeLessThan(5000)
    expect(readTrace(text, '')[0].replay.cut).toBe(true)
  }
})

test('every step of every machine replays, across a crash', async () => {
  const play = await busyChat()
  await play.crash()
  await play.rests()
  const trace = traceOf(play)
  expect(await replay(trace)).toEqual({ actors: 2, matched: machineSteps(trace).length, partial: [], divergence: null })
})

test('a machine that has changed diverges at the first step that it takes differently', async () => {
  const play = await busyChat()
  const trace = traceOf(play)
  const impatient = conversationMachine.provide({ guards: { outOfRetries: () => true } })
  const { divergence } = await replay(trace, async (kind) =>
    kind === 'conversation' ? impatient : machineOf(kind).load(),
  )
  expect(divergence).toMatchObject({
    address: play.address,
    seq: trace.find(({ to }) => to.includes('retrying')).seq,
    event: expect.stringContaining('callingModel'),
    expected: expect.stringContaining('work.turn.retrying.waiting'),
    actual: expect.stringContaining('work.idle'),
  })
})

test('an actor whose start has left the trace replays from a noted context, and is reported as partial', async () => {
  const play = await longTurn()
  const trace = traceOf(play, play.address)
  const { matched, partial, divergence } = await replay(trace)
  expect(divergence).toBeNull()
  expect(matched).toBeGreaterThanOrEqual(25)
  expect(partial).toEqual([{ address: play.address, skipped: machineSteps(trace).length - matched }])
})

test('saved tests pass, and fail where their trace is wrong', { timeout: 60_000 }, async () => {
  const busy = traceOf(await busyChat())
  const wrong = busy.map((step) => ({ ...step, to: step.to.replace('retrying.waiting', "x'); throw 0 //") }))
  const traces = { busy, partial: traceOf(await longTurn()), wrong }
  const folder = temporaryFolder()
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'), 'junction')
  for (const [name, trace] of Object.entries(traces))
    fs.writeFileSync(path.join(folder, `${name}.test.ts`), await asTest(trace, root))
  const vitest = path.join(root, 'node_modules/vitest/vitest.mjs')
  spawnSync(process.execPath, [vitest, 'run', '--reporter=json', '--outputFile=results.json'], { cwd: folder })
  const { testResults } = JSON.parse(fs.readFileSync(path.join(folder, 'results.json'), 'utf8'))
  const outcomes = testResults.map(({ name, assertionResults }) => [
    path.basename(name, '.test.ts'),
    assertionResults.map(({ status }) => status),
  ])
  expect(Object.fromEntries(outcomes)).toEqual({
    busy: ['passed', 'passed'],
    partial: ['passed'],
    wrong: ['failed', 'passed'],
  })
})
