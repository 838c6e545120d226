import { expect, test } from 'vitest'
import { settings } from '../../contracts/settings.ts'
import { product } from '../support/product.ts'
import { stage } from '../support/stage.ts'

test("two editors never drop each other's prompts or changes", async () => {
  const { ask } = await stage()
  const save = (name, text, replaces) => ask(settings.at(), 'savePrompt', { prompt: { name, text }, replaces })
  await Promise.all([save('review', 'one'), save('翻译', 'two')])
  await expect(save('Review', 'again')).rejects.toMatchObject({ code: 'data.promptTaken' })
  const seen = { name: 'review', text: 'one' }
  await expect(save('翻译', 'renamed', seen)).rejects.toMatchObject({ code: 'data.promptTaken' })
  await save('review', 'mine', seen)
  await expect(save('review', 'theirs', seen)).rejects.toMatchObject({ code: 'data.promptChanged' })
  expect((await ask(settings.at(), 'removePrompt', { name: '翻译' })).prompts).toEqual([
    { name: 'review', text: 'mine' },
  ])
})

test('limits are set and reset one by one from the command line', async () => {
  const { json, run } = product()
  await json(['limits', 'set', '--model-calls', '20', '--time', '15m'])
  await json(['limits', 'set', '--cost', '0.5'])
  expect((await json(['limits', 'reset', 'model-calls'])).limits).toEqual({ timeMs: 900_000, money: 0.5 })
  expect((await run(['limits'])).stdout).toMatch(/time +15m +120m/)
  for (const wrong of [[], ['--time', '0']]) expect((await run(['limits', 'set', ...wrong])).code).toBe(2)
  expect(await json(['limits', 'reset'])).toMatchObject({ limits: {}, builtIn: { modelCalls: 500 } })
})

test('prompts are added, replaced and removed from the command line', async () => {
  const { json, run } = product()
  await json(['prompt', 'add', '/review', 'Look', 'closely'])
  expect((await run(['prompt', 'add', 'two words', 'x'])).stderr).toContain('use 1 to 40 letters')
  await json(['prompt', 'add', 'review', '-', '--replace'], { input: 'Line one\nLine two\n' })
  expect(await json(['prompt', 'list'])).toEqual([{ name: 'review', text: 'Line one\nLine two' }])
  await json(['prompt', 'remove', 'review'])
  expect((await run(['prompt', 'remove', 'review'])).code).toBe(2)
})
