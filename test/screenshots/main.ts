import fs from 'node:fs'
import path from 'node:path'
import { scratch, troupe } from '../bench/measure.ts'
import { launchBrowser } from '../support/browser.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'
import { earlierPrompts, files, prompt, script, slowPrompt } from './scene.ts'

const folder = path.resolve(import.meta.dirname, '../../docs/screenshots')
fs.mkdirSync(folder, { recursive: true })

await using stack = new AsyncDisposableStack()
const model = stack.use(await scriptedModel(script, { internal: () => say('Fix the invoice total') }))
const { url, token, call } = await troupe(stack, model).serve()
await call('connection.save', {
  name: 'Scripted model',
  ...model.access,
  contextWindow: 64_000,
  prices: { input: 3, output: 15 },
})
const project = await call('project.add', { folder: scratch(stack, files), name: 'invoices' })

async function run(text, detached = false) {
  const events = []
  await call('run', { prompt: text, projectId: project.id, connection: 'Scripted model', detached }, (event) =>
    events.push(event),
  )
  return events[0].conversationId
}
for (const text of earlierPrompts) await run(text)
const slow = await run(slowPrompt, true)
const fixed = await run(prompt)

const browser = await launchBrowser()
stack.defer(() => browser.close())
const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5, locale: 'en-US' })
await page.goto(`${url}/#token=${token}`)

async function shoot(name, route, colorScheme, ready) {
  await page.emulateMedia({ colorScheme })
  await page.goto(`${url}/#/${route}`)
  await page.locator(ready).first().waitFor()
  await page.waitForTimeout(1500)
  await page.screenshot({ path: path.join(folder, `${name}.png`) })
}
await shoot('workspace', `chat/${fixed}`, 'light', '.katex')
await page.setViewportSize({ width: 1440, height: 1100 })
await shoot(
  'inspector',
  `inspector/${encodeURIComponent(`conversation:${slow}`)}`,
  'dark',
  'svg text:has-text("callingModel")',
)
