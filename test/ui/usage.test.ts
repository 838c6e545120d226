import { expect, test } from 'vitest'
import { history } from '../archive/history.ts'
import { app, describeInBrowser } from '../support/app.ts'

const dayMs = 86_400_000

describeInBrowser('usage', () => {
  test('the page starts empty, then gives totals, a chart and tables for the chosen range', async () => {
    const { page, server, troupe, sees, expectAccessible } = await app()
    await page.goto(`${server.url}/#/settings/usage`)
    await sees('No model was called in this time')

    using past = history(troupe.home)
    for (let day = 0; day < 6; day++) past.spent(Date.now() - day * dayMs, 'large-model', 0.25 * (day + 1))
    past.spent(Date.now() - 50 * dayMs, 'local-model', null)
    const range = page.getByRole('combobox', { name: 'Range' })
    const cells = (name) => page.getByRole('table', { name }).locator('tbody :is(th, td)').allTextContents()

    await range.selectOption('7')
    await page.getByRole('img', { name: 'Cost by day' }).waitFor()
    expect(await cells('By model')).toEqual(['large-model', '6', '6,000', '2,400', '600', '$5.25'])
    expect(await cells('By day')).toHaveLength(36)

    await range.selectOption('90')
    await sees('Calls with no price, which the cost leaves out: 1 of 7.')
    await page.getByRole('img', { name: 'Tokens by day' }).waitFor()
    expect(await cells('By runtime')).toEqual(['Built-in', '7', '7,000', '2,800', '700', '$5.25+'])
    await expectAccessible()
  })
})
