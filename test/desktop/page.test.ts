import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { temporaryFolder } from '../support/folders.ts'

describeInBrowser('the page', () => {
  test('offers Browse only in a frame, and tells the frame its language', async () => {
    const { page, click, expectAccessible } = await app()
    await click('Add a project')
    await page.getByLabel('Folder', { exact: true }).waitFor()
    expect(await page.getByRole('button', { name: 'Browse…' }).count()).toBe(0)

    const folder = temporaryFolder()
    await page.addInitScript((folder) => {
      localStorage.setItem('troupe.locale', '"zh"')
      const answers = [folder, undefined]
      window.troupeFrame = {
        pickPath: async (kind) => kind === 'folder' && answers.shift(),
        setLocale: async (locale) => Object.assign(window, { told: locale }),
        onMenuCommand() {},
      }
    }, folder)
    await page.reload()
    await click('添加项目')
    await click('浏览…')
    await click('浏览…')
    expect(await page.getByRole('textbox', { name: '文件夹' }).inputValue()).toBe(folder)
    expect(await page.evaluate(() => window.told)).toBe('zh')
    await expectAccessible()
  })
})
