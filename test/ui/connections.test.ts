import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'

describeInBrowser('connecting a model', () => {
  test('a new user connects a model, tests it and chats', async () => {
    const { page, model, send, sees, click } = await app({ connected: false })
    await click('Connect a model')
    await page.getByLabel('URL').fill(`${model.url}/chat/completions`)
    await page.getByLabel('API key').fill(model.access.key)
    await click('List models')
    await sees('1 found', page)
    await click('Test')
    await sees(/scripted at .* answered/, page)
    await click('Save')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await send('hello')
    await sees('done')
    expect(model.requests[0].headers.authorization).toBe(`Bearer ${model.access.key}`)
  })

  test('testing an edited connection uses the new settings and the saved key', async () => {
    const { page, model, server, sees, click } = await app({ connected: false })
    await server.call('connection.save', { name: 'Mine', ...model.access })
    await page.reload()
    await click('Settings', 'link')
    await click('Actions for Mine')
    await click('Edit', 'menuitem')
    await page.getByLabel('Model', { exact: true }).fill('another')
    await page.getByRole('dialog').getByRole('button', { name: 'Test' }).click()
    await sees(/another at .* answered/, page)
    expect(model.internal[0].headers.authorization).toBe(`Bearer ${model.access.key}`)
  })
})
