import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { refuse, scriptedModel } from '../support/scripted-model.ts'

const refusing = (status, message) => scriptedModel(() => refuse(status, { error: { message } }))

async function dead() {
  const model = await scriptedModel()
  await model.close()
  return model
}

test.for([
  ['no connection', () => undefined, /No model is connected/],
  ['a missing model', () => refusing(404, 'The model `scripted` does not exist'), /scripted/],
  ['a wrong key', () => refusing(401, 'Incorrect API key'), /key/],
  ['a dead endpoint', dead, /Nothing answers at http:/],
])('%s gives one sentence, and the prompt is kept', async ([, makeModel, sentence]) => {
  const { run, json } = product({ model: await makeModel() })
  const { code, stdout, stderr } = await run(['run', 'my long prompt'])
  expect([code, stdout, stderr.split('\n')]).toEqual([1, '', [expect.stringMatching(sentence), '']])
  const [{ id }] = await json(['conversation', 'list'])
  const { messages } = await json(['conversation', 'show', id])
  expect(messages).toMatchObject([{ text: 'my long prompt' }, { status: 'failed' }])
})
