import { expect, test } from 'vitest'
import { modelSaying } from '../conversation/chat.ts'
import { app, describeInBrowser } from '../support/app.ts'
import { refuse } from '../support/scripted-model.ts'

describeInBrowser('the first run', () => {
  test('one click on a key from the environment leads to a chat, and the page never gets the key', async () => {
    const [hosted, local] = await Promise.all([modelSaying(), modelSaying()])
    const env = { OPENAI_API_KEY: hosted.access.key, OPENAI_BASE_URL: hosted.url, OLLAMA_HOST: local.url }
    const { page, server, send, sees, click, expectAccessible } = await app({ connected: false, env })
    await page.getByRole('button', { name: 'Use Ollama' }).waitFor()
    await expectAccessible()
    expect(JSON.stringify(await server.call('connection.discover'))).not.toContain(hosted.access.key)
    await click('Use OpenAI')
    await page.getByRole('region', { name: 'Connect a model' }).waitFor({ state: 'detached' })
    await send('hello')
    await sees(/^done$/)
    expect(hosted.requests[0].headers.authorization).toBe(`Bearer ${hosted.access.key}`)
  })

  test('with a preset, pasting a key lists the models, and saving tests the connection first', async () => {
    const internal = [refuse(402, { error: { message: 'Insufficient Balance' } })]
    const scene = await app({ connected: false, internal, expectedErrors: /Failed to load resource/ })
    const { page, model, server, send, sees, click } = scene
    await click('DeepSeek')
    expect(await page.getByLabel('URL').inputValue()).toBe('https://api.deepseek.com/v1')
    await page.getByLabel('URL').fill(model.url)
    await page.getByLabel('API key').fill(model.access.key)
    await expect
      .poll(() => page.getByRole('dialog').getByLabel('Model', { exact: true }).inputValue(), { timeout: 15_000 })
      .toBe('scripted')
    await click('Test and save')
    await sees('has run out of credit', page)
    expect(await server.call('connection.list')).toEqual([])
    await click('Test and save')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await send('hello')
    await sees(/^done$/)
    expect(await server.call('connection.list')).toMatchObject([{ name: 'DeepSeek', hasKey: true }])
  })
})
