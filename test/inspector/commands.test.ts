import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { exportTrace } from '../../shell/inspector/inspector.ts'
import { product } from '../support/product.ts'
import { hang, say, scriptedModel } from '../support/scripted-model.ts'
import { busyChat } from './busy-chat.ts'

test('a running turn is drawn, cancelled, exported, replayed and saved as a test', async () => {
  const troupe = product({ model: await scriptedModel([[say('planted reply'), hang()]]) })
  const server = await troupe.serve()
  const watcher = troupe.launch(['actors', '--watch', '--json'])
  const turn = troupe.launch(['run', 'planted prompt', '--json'])
  await turn.prints('planted reply')
  const { address } = (await server.call('actors.list')).find(({ kind }) => kind === 'conversation')
  expect((await troupe.run(['actors'])).stdout).toMatch(
    /thread \d+ \(shared\).*─ conversation:\S+ +work\.turn\.calling/s,
  )

  await troupe.json(['actors', 'cancel', address])
  expect((await turn.ended).events().at(-1).status).toBe('cancelled')
  await watcher.prints('supervisor.cancel')

  await troupe.json(['actors', 'export', '-o', 'trace.json'])
  expect(fs.readFileSync(path.join(troupe.cwd, 'trace.json'), 'utf8')).not.toContain('planted')
  const replayed = await troupe.run(['replay', 'trace.json', '--save-test', 'saved.test.ts'])
  expect([replayed.code, replayed.stdout]).toEqual([0, expect.stringMatching(/^No divergence in \d+ steps of 1 actor/)])
  expect(fs.readFileSync(path.join(troupe.cwd, 'saved.test.ts'), 'utf8')).toBe(
    await server.call('actors.asTest', { address }),
  )
  const again = await troupe.run(['actors', 'export', '-o', 'saved.test.ts'])
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('already exists')])
})

test('the built product draws the charts that the docs have', async () => {
  const { run } = product()
  const docs = fs.readFileSync(new URL('../../docs/statecharts.md', import.meta.url), 'utf8')
  const { code, stdout } = await run(['actors', 'chart', 'checkpoints'])
  expect(code).toBe(0)
  expect(docs).toContain(stdout)
  expect(await run(['actors', 'chart', 'kettle'])).toMatchObject({ code: 2, stderr: expect.stringContaining('kettle') })
})

test('replay reads a trace however it was saved, and says what is wrong with any other file', {
  timeout: 90_000,
}, async () => {
  const text = exportTrace((await busyChat()).supervisor)
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`
  const cases = [
    [windows, 0, 'No divergence'],
    [Buffer.from(windows, 'utf16le'), 0, 'No divergence'],
    [text.replaceAll('calledTools', 'answered'), 1, /diverges at step \d+.*expected +work\.turn\.runningTools/s],
    [text.slice(0, 900), 2, 'cut short'],
    [text.replace('"version":1', '"version":2'), 2, 'update Troupe'],
    [text.replace('"seq":1,', ''), 2, 'steps.0.seq'],
    [text.replace('"payload":{', `"payload":{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}},"was":{`), 2, 'payload'],
    ['', 2, 'not a trace'],
    [Buffer.alloc(64e6 + 1), 2, '64 MB'],
  ]
  const { run } = product({ files: Object.fromEntries(cases.map(([content], index) => [index, content])) })
  for (const [index, [, expected, words]] of cases.entries()) {
    const { code, stdout, stderr } = await run(['replay', String(index)])
    expect([code, stdout + stderr]).toEqual([expected, expect.stringMatching(words)])
  }
})
