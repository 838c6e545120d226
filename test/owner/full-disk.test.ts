import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import { describe, expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { product } from '../support/product.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'

const mounting = (folder, then) => ['-Urm', 'sh', '-c', `mount -t tmpfs -o size=4m tmpfs "$0" && ${then}`, folder]
const canMount = spawnSync('unshare', mounting(os.tmpdir(), 'nsenter --version')).status === 0

/** The product with its data on a small disk, which is mounted in a namespace of the test's own. */
async function onSmallDisk(model) {
  const folder = temporaryFolder()
  const holder = spawn('unshare', mounting(folder, 'echo mounted && exec cat'))
  onTestFinished(() => void holder.kill())
  await once(holder.stdout, 'data')
  const troupe = product({ model, env: { TROUPE_HOME: `${folder}/data` } })
  const under = ['nsenter', '--user', '--mount', '--preserve-credentials', `--target=${holder.pid}`]
  const filler = `/proc/${holder.pid}/root${folder}/filler`
  return {
    run: (args) => troupe.run([...args, ...(args[0] === 'run' ? ['--cwd', troupe.cwd] : [])], { under }),
    json: (args) => troupe.json(args, { under }),
    fill: () => expect(() => fs.writeFileSync(filler, Buffer.alloc(5e6))).toThrow('ENOSPC'),
    free: () => fs.rmSync(filler),
  }
}

const diskIsFull = { code: 1, stderr: expect.stringMatching(/^The disk that holds .* is full;.*\n$/) }

describe.runIf(canMount)('a full disk (needs a user namespace to mount one in)', () => {
  test('before the first start gives one sentence, and Troupe starts once there is room', async () => {
    const { run, fill, free } = await onSmallDisk(await scriptedModel())
    fill()
    expect(await run(['run', 'first'])).toMatchObject(diskIsFull)
    free()
    expect(await run(['run', 'first'])).toMatchObject({ code: 0, stdout: 'done\n' })
  })

  test('before a turn gives one sentence, calls no model and keeps the history', async () => {
    const model = await scriptedModel()
    const { run, json, fill, free } = await onSmallDisk(model)
    await run(['run', 'first'])
    fill()
    expect(await run(['run', 'second'])).toMatchObject(diskIsFull)
    expect(model.requests).toHaveLength(1)
    free()
    const [{ id }] = await json(['conversation', 'list'])
    expect((await json(['conversation', 'show', id])).messages).toMatchObject([{ text: 'first' }, { text: 'done' }])
  })

  test('in mid-turn gives one sentence, keeps the prompt, and the conversation goes on once there is room', async () => {
    const model = await scriptedModel(({ index }) => {
      if (index === 0) fill()
      return say('word '.repeat(5000))
    })
    const { run, json, fill, free } = await onSmallDisk(model)
    expect(await run(['run', 'first'])).toMatchObject(diskIsFull)
    free()
    const [{ id }] = await json(['conversation', 'list'])
    expect(await run(['run', 'second', '--conversation', id])).toMatchObject({ code: 0 })
    const { messages } = await json(['conversation', 'show', id])
    expect(messages).toMatchObject([{ text: 'first' }, {}, { text: 'second' }, { status: 'completed' }])
  })
})
