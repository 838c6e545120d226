import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { say } from '../support/scripted-model.ts'

describeInBrowser('projects', () => {
  test('a folder is found without typing its path, given the whole machine, and removed', async () => {
    const { page, troupe, server, sees, click, expectAccessible } = await app()
    const folder = path.join(troupe.env.HOME, 'code', '网站')
    fs.mkdirSync(folder, { recursive: true })
    const site = async () => (await server.call('project.list')).find(({ name }) => name === '网站')
    await click('Add a project')
    await click('code')
    await expectAccessible()
    await click('网站')
    await click('Add')
    await sees('网站', page.getByRole('navigation'))
    expect(await site()).toMatchObject({ folder, access: 'project' })

    await click('Settings of 网站')
    await page.getByLabel('Give it the whole machine').check()
    await click('Save')
    await expect.poll(site).toMatchObject({ access: 'machine' })
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await click('Settings of 网站')
    await click('Remove')
    await sees('Troupe forgets the project', page)
    await click('Remove')
    await expect.poll(site).toBeUndefined()
    expect(await server.call('project.add', { folder: '~/code/网站' })).toMatchObject({ folder })
  })

  test('a user who is looking elsewhere is told when a turn ends', async () => {
    const rest = Promise.withResolvers()
    const { page, send } = await app({ script: [[say('One'), rest.promise]] })
    await page.evaluate(() => {
      globalThis.notified = []
      document.hasFocus = () => false
      globalThis.Notification = class {
        static permission = 'granted'
        constructor(title, { body }) {
          globalThis.notified.push(`${title}: ${body}`)
        }
      }
    })
    await send('count')
    await page.getByRole('img', { name: 'Working' }).waitFor()
    rest.resolve()
    await expect
      .poll(() => page.evaluate(() => globalThis.notified), { timeout: 10_000 })
      .toEqual(['count: The turn has ended.'])
  })
})
