import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { product, variablesOf } from '../support/product.ts'
import { call, say, scriptedModel } from '../support/scripted-model.ts'
import { begin, patientModel } from './turns.ts'

test('many commands at once on a new folder each run exactly once', async () => {
  const model = await scriptedModel(({ body }) => say(body.messages.at(-1).content))
  const { run, json, home } = product({ model })
  const prompts = Array.from({ length: 10 }, (_, index) => `prompt ${index}`)
  const results = await Promise.all(prompts.map((prompt) => run(['run', prompt])))
  expect(results).toMatchObject(prompts.map((prompt) => ({ code: 0, stdout: `${prompt}\n`, stderr: '' })))
  expect(model.requests).toHaveLength(10)
  expect(await json(['conversation', 'list'])).toHaveLength(10)
  expect(fs.existsSync(path.join(home, 'owner.json'))).toBe(false)
})

test("a client brings its own folder and connection, and never gets a one-shot owner's", async () => {
  const model = await patientModel()
  await using other = await scriptedModel([call('read', { path: 'a.txt' })])
  const troupe = product({ model, files: { 'a.txt': "the owner's" } })
  await begin(troupe, ['own'])
  await troupe.json(['run', 'read'], { cwd: temporaryFolder({ 'a.txt': "the client's" }), env: variablesOf(other) })
  expect(other.requests[1].results[0]).toContain("the client's")
  const bare = await troupe.run(['run', 'hello'], { env: { TROUPE_MODEL_URL: undefined, TROUPE_MODEL: undefined } })
  expect(bare.stderr).toContain('No model is connected')
  expect(model.requests).toHaveLength(1)
})

test('a one-shot owner that is done answers brief commands, leaves new work to the next, and exits after its clients', async () => {
  const model = await patientModel()
  const troupe = product({ model })
  const owner = await begin(troupe, ['own'])
  const client = await begin(troupe, ['client'])
  model.release('own')
  await owner.prints('"done"')
  const late = troupe.launch(['run', 'late', '--json'])
  expect((await troupe.json(['status'])).pid).toBe(owner.child.pid)
  expect(late.output.stdout).toBe('')
  model.release('client')
  expect([await client.outcome, await owner.outcome]).toEqual([
    [0, 'completed'],
    [0, 'completed'],
  ])
  await late.prints('began')
  expect((await troupe.json(['status'])).pid).toBe(late.child.pid)
})
