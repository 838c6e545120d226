import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { artifacts } from '../../contracts/artifact.ts'
import { connections } from '../../contracts/connection.ts'
import { chat } from '../conversation/chat.ts'
import { inlineImage, png, scriptedImages } from '../support/scripted-images.ts'
import { call } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'

const prices = { input: 1, output: 1 }

/** A conversation whose model asks for one image. */
async function drawing({ answer = undefined, input = {}, settings = {} } = {}) {
  const images = await scriptedImages(answer)
  const scene = await chat([call('generate_image', { prompt: 'A fox', ...input }, 'c1')], { settings: { prices } })
  await scene.ask(connections.at(), 'save', { name: 'painter', ...images.access, ...settings })
  const folder = path.join(scene.home, 'artifacts')
  return {
    ...scene,
    images,
    keeper: (type, input = {}) => scene.ask(artifacts.at(), type, input),
    files: () => (fs.existsSync(folder) ? fs.readdirSync(folder) : []),
    async draw(request = {}) {
      const turn = await scene.turn('Draw', request)
      return { ...turn, outcome: turn.all('tool').at(-1) }
    },
  }
}

test('the tool is offered only while a connection makes images, and a plain turn wakes nobody for it', async () => {
  const { turn, model, ask, statusOf } = await chat()
  await turn('one')
  expect([statusOf(connections.at()), statusOf(artifacts.at())]).toEqual([undefined, undefined])
  await ask(connections.at(), 'save', { name: 'painter', ...(await scriptedImages()).access })
  await turn('two')
  await ask(connections.at(), 'remove', { name: 'painter' })
  await turn('three')
  expect(model.requests.map(({ tools }) => tools.includes('generate_image'))).toEqual([false, true, false])
})

test('an image is kept with its prompt, conversation and call, and its usage counts for the turn', async () => {
  const answer = () => inlineImage({ usage: { input_tokens: 10, output_tokens: 4000 } })
  const settings = { prices: { input: 5, output: 40 } }
  const { draw, keeper, files, images, id, answers } = await drawing({ answer, settings, input: { size: '1024x1024' } })
  const { outcome } = await draw()
  const [artifact] = await keeper('list', { conversationId: id })
  expect(artifact).toMatchObject({ prompt: 'A fox', callId: 'c1', mediaType: 'image/png', bytes: png.length })
  expect(outcome).toMatchObject({ status: 'completed', result: expect.stringContaining(artifact.id) })
  expect((await keeper('get', { id: artifact.id })).data).toBe(png.toString('base64'))
  expect(files()).toEqual([`${artifact.id}.png`])
  expect(images.requests[0].body).toEqual({ model: 'gpt-image-1', prompt: 'A fox', size: '1024x1024' })
  expect(images.requests[0].headers.authorization).toBe(`Bearer ${images.access.key}`)
  const [{ usage }] = await answers()
  expect(usage.outputTokens).toBe(4020)
  expect(usage.cost).toBeCloseTo(0.16, 2)
})

test('a copy in the project can be undone, and the artifact stays', async () => {
  const { draw, folder, tell, read, files } = await drawing({ input: { path: 'art/fox.png' } })
  await draw()
  expect(fs.readFileSync(path.join(folder, 'art/fox.png'))).toEqual(png)
  await tell('undo')
  expect(read('art/fox.png')).toBeNull()
  expect(files()).toHaveLength(1)
})

test('a path that tools may not write gets no copy, and the image is not lost', async () => {
  const { draw, read, files } = await drawing({ input: { path: '.git/hooks/fox.png' } })
  expect((await draw()).outcome).toMatchObject({ status: 'failed', result: expect.stringContaining('Only the copy') })
  expect(read('.git/hooks/fox.png')).toBeNull()
  expect(files()).toHaveLength(1)
})

describe('an answer with a link', () => {
  test('is fetched without the key, after a server has refused to send the image itself', async () => {
    const answer = ({ body, origin }) =>
      body.response_format
        ? { status: 400, body: { error: { message: "Unknown parameter: 'response_format'." } } }
        : { body: { data: [{ url: `${origin}/picture.png` }] } }
    const { draw, images, files } = await drawing({ answer, settings: { model: 'other' } })
    expect((await draw()).outcome.status).toBe('completed')
    expect(images.downloads.map(({ headers }) => headers.authorization)).toEqual([undefined])
    expect(files()).toHaveLength(1)
  })

  test("is not followed to a private server other than the connection's", async () => {
    const other = await scriptedImages()
    const { draw } = await drawing({ answer: () => ({ body: { data: [{ url: `${other.origin}/picture.png` }] } }) })
    expect((await draw()).outcome.result).toContain('could not be fetched')
    expect(other.downloads).toEqual([])
  })
})

test.each([
  ['a refusal', { status: 400, body: { error: { message: 'Rejected by the safety system' } } }, 'safety system'],
  ['a repeated key', { status: 401, body: { error: { message: 'Bad: sk-images-7b20f6c1d4' } } }, 'Bad: [key]'],
  ['an empty answer', { body: { data: [] } }, 'no image'],
  ['something other than an image', { body: { data: [{ b64_json: btoa('<svg/>') }] } }, 'not a PNG'],
])('%s fails the call with its cause, and the turn goes on', async (_, reply, cause) => {
  const { draw, files, images } = await drawing({ answer: () => reply })
  const { outcome, status } = await draw()
  expect(outcome).toMatchObject({ status: 'failed', result: expect.stringContaining(cause) })
  expect([status, files(), images.requests.length]).toEqual(['completed', [], 1])
})

test.each([
  ['cancelled', ({ tell }) => tell('cancel')],
  ['failed', ({ advance }) => advance(5 * 60_000)],
])('a call that is stopped or out of time is %s, hangs up, and still counts as paid', async (status, stop) => {
  const scene = await drawing({ answer: () => undefined, settings: { imagePrice: 0.04 } })
  const turn = scene.send('Draw')
  await eventually(() => expect(scene.images.requests).toHaveLength(1))
  await stop(scene)
  await Promise.all([turn.done, scene.images.requests[0].closed])
  expect(turn.all('tool').at(-1).status).toBe(status)
  expect(turn.all('usage').map(({ cost }) => cost)).toContain(0.04)
})

test('an image that the budget cannot pay for, or that has no price under one, is not asked for', async () => {
  const limits = { money: 0.03 }
  const dear = await drawing({ settings: { imagePrice: 0.04 } })
  expect((await dear.draw({ limits })).status).toBe('budget_exceeded')
  const unpriced = await drawing()
  expect((await unpriced.draw({ limits })).outcome.result).toContain('has no price')
  expect([...dear.images.requests, ...unpriced.images.requests]).toEqual([])
})

test("a deleted conversation's artifacts are swept away, and a file that Troupe did not discard stays", async () => {
  const { draw, keeper, files, tell, home } = await drawing()
  await draw()
  fs.writeFileSync(path.join(home, 'artifacts/mine.png'), png)
  await tell('delete')
  await keeper('sweep')
  expect([await keeper('list'), files()]).toEqual([[], ['mine.png']])
})

test('an artifact whose file is gone says so, and can be deleted', async () => {
  const { draw, keeper, home } = await drawing()
  await draw()
  const [{ id, name }] = await keeper('list')
  fs.rmSync(path.join(home, 'artifacts', name))
  await expect(keeper('get', { id })).rejects.toMatchObject({ code: 'artifact.fileLost' })
  await keeper('delete', { id })
  await expect(keeper('get', { id })).rejects.toMatchObject({ code: 'artifact.notFound' })
})
