import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { png, scriptedImages } from '../support/scripted-images.ts'
import { call, scriptedModel } from '../support/scripted-model.ts'

test('an image is made, listed, saved and deleted from the command line', async () => {
  const { access } = await scriptedImages()
  const model = await scriptedModel([call('generate_image', { prompt: 'A fox' })])
  const env = { OPENAI_API_KEY: access.key, OPENAI_BASE_URL: access.url }
  const { json, run, cwd, home } = product({ model, env, files: { 'taken.png': 'mine' } })
  const added = await json(['connection', 'add', 'art', '--preset', 'openai-images', '--key-env', 'OPENAI_API_KEY'])
  expect(added).toMatchObject({ protocol: 'openai-images', url: access.url, model: access.model, isDefault: false })
  await json(['run', 'Draw a fox'])

  const [{ id }] = await json(['artifact', 'list'])
  expect(fs.readFileSync((await json(['artifact', 'save', id])).path)).toEqual(png)
  expect(await run(['artifact', 'save', id, 'taken.png'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already exists'),
  })
  expect(fs.readFileSync(path.join(cwd, 'taken.png'), 'utf8')).toBe('mine')
  await json(['artifact', 'delete', id])
  expect(fs.readdirSync(path.join(home, 'artifacts'))).toEqual([])
})
