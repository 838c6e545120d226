import fs from 'node:fs'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { png, scriptedImages } from '../support/scripted-images.ts'
import { call } from '../support/scripted-model.ts'

describeInBrowser('artifacts', () => {
  test('an image shows under its call and in the panel, and can be opened, downloaded and deleted', async () => {
    const script = [call('generate_image', { prompt: 'A fox' })]
    const { page, server, send, sees, click, expectAccessible } = await app({ script })
    await server.call('connection.save', { name: 'Painter', ...(await scriptedImages()).access })
    await send('Draw a fox')
    await sees(/^done$/)
    const tab = page.getByRole('tab', { name: 'Artifacts' })
    if (!(await tab.isVisible())) await page.getByRole('button', { name: /side panel/i }).click()
    await tab.click()
    const pictures = page.getByRole('img', { name: 'A fox' })
    await expect.poll(() => pictures.count(), { timeout: 15_000 }).toBe(2)
    await expectAccessible()

    await pictures.first().click()
    const dialog = page.getByRole('dialog')
    const saving = page.waitForEvent('download')
    await dialog.getByRole('button', { name: 'Download the image' }).click()
    expect(fs.readFileSync(await (await saving).path())).toEqual(png)
    await dialog.getByRole('button', { name: 'Delete the image' }).click()
    await click('Delete')
    await sees('No images yet', page)
    await pictures.waitFor({ state: 'detached' })
  })
})
