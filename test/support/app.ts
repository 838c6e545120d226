import axe from 'axe-core'
import { afterAll, describe, expect, onTestFinished } from 'vitest'
import { browserPath, launchBrowser } from './browser.ts'
import { product } from './product.ts'
import { scriptedModel } from './scripted-model.ts'

let browser

/** A suite that needs a browser. Without one it is skipped by name, except under CI, where it fails. */
export function describeInBrowser(title: string, tests: () => void) {
  describe.skipIf(!browserPath && !process.env.CI)(`${title} (needs Chromium or Chrome on PATH)`, () => {
    afterAll(async () => {
      await (await browser)?.close()
      browser = undefined
    })
    tests()
  })
}

/**
 * The built product in a real browser, with a scripted model. The test fails on any error in the page's console,
 * apart from those that match `expectedErrors`.
 */
export async function app({
  script = [],
  internal = undefined,
  connected = true,
  files = undefined,
  env = undefined,
  expectedErrors = undefined,
  ...window
} = {}) {
  const model = await scriptedModel(script, { internal })
  onTestFinished(model.close)
  const troupe = product({ model: connected ? model : undefined, files, env })
  const server = await troupe.serve()
  const project = await server.call('project.add', { folder: troupe.cwd, name: 'Demo' })

  browser ??= launchBrowser()
  const context = await (await browser).newContext({
    locale: 'en-US',
    viewport: { width: 1280, height: 800 },
    ...window,
  })
  context.setDefaultTimeout(15_000)
  const errors = []
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  context.on('weberror', (error) => errors.push(error.error().stack))
  onTestFinished(async () => {
    await context.close()
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([])
  })

  async function openWindow() {
    const page = await context.newPage()
    await page.goto(`${server.url}/#token=${server.token}`)
    await page.getByRole('main').waitFor()
    return page
  }
  const page = await openWindow()
  await page.goto(`${server.url}/#/new/${project.id}`)

  const composer = page.getByRole('textbox', { name: /^(Message|消息)$/ })
  return {
    model,
    troupe,
    server,
    project,
    context,
    page,
    composer,
    openWindow,
    /** Fails on any serious or critical finding of axe in what the page shows now, in light and in dark. */
    async expectAccessible() {
      await page.evaluate(axe.source)
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme })
        const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }))
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
        expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([])
      }
    },
    /** Types a message, sends it, and waits until it has been accepted. */
    async send(text) {
      await composer.fill(text)
      await composer.press('Enter')
      await expect.poll(() => composer.inputValue(), { timeout: 15_000 }).toBe('')
    },
    sees: (text, within = page.getByRole('main')) => within.getByText(text).first().waitFor(),
    click: (name, role = 'button') => page.getByRole(role, { name, exact: true }).click(),
  }
}
