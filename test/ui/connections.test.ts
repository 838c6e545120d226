import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'

describeInBrowser('the connections in Settings', () => {
  test('an edited connection is tested with the new settings and the saved key', async () => {
    const { page, model, server, sees, click, expectAccessible } = await app({ connected: false })
    await server.call('connection.save', { name: 'Mine', ...model.access })
    await page.goto(`${server.url}/#/settings/connections`)
    await click('Actions for Mine')
    await click('Edit', 'menuitem')
    await sees('1 found', page)
    await page.getByLabel('Model', { exact: true }).fill('another')
    await page.getByText('Name, limits and prices').click()
    await page.getByLabel('Reasoning effort').selectOption('low')
    await expectAccessible()
    await click('Test and save')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    expect(model.internal[0].headers.authorization).toBe(`Bearer ${model.access.key}`)
    expect(model.internal[0].body).toMatchObject({ model: 'another', reasoning_effort: 'low' })
    await click('Test')
    await sees(/another at .* answered/)
  })
})
