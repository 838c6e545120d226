import { once } from 'node:events'
import http from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { say } from '../support/scripted-model.ts'

const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n\n`
const square = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40"/></svg>'

/** Another site, which has an image at every address and notes who asks. */
async function otherSite() {
  const requests = []
  const server = http.createServer((request, response) => {
    requests.push([request.url, request.headers.referer])
    response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(square)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { requests, host: `127.0.0.1:${server.address().port}` }
}

describeInBrowser('a reply', () => {
  test('shows coloured code, formulas, tasks and footnotes, and the source of a formula that fails', async () => {
    const code = 'const a: string = "<b>&amp;" // note\nfunction twice(n) { return n * 2 }'
    const reply = [
      fenced('ts', code),
      fenced('nonesuch', 'plain'),
      'It is $\\vec{v}^2$, not $\\nonesuch$ or $\\href{https://example.com}{x}$[^1].\n\n',
      '$$\\fcolorbox{red}{none}{a} \\int_0^1 \\frac{x}{2}$$\n\n- [x] done\n\n[^1]: A note.',
    ]
    const { page, send, sees, expectAccessible } = await app({
      script: [say(...reply)],
      permissions: ['clipboard-read', 'clipboard-write'],
    })
    await send('go')
    await page.locator('.hljs-keyword', { hasText: 'const' }).waitFor()
    expect(await page.locator('.hljs-string').textContent()).toBe('"<b>&amp;"')
    await page.locator('.katex-display').waitFor()
    expect(await page.locator('.formula code').allTextContents()).toEqual([
      '$\\nonesuch$',
      '$\\href{https://example.com}{x}$',
    ])
    expect(await page.locator('.katex [data-style^=height]').first().getAttribute('style')).toContain('height')
    expect(await page.getByTitle('A note.').textContent()).toBe('[1]')
    await sees('☑ done')
    await page.locator('.code-block').first().getByRole('button', { name: 'Copy' }).click()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code)
    await expectAccessible()
  })

  test('draws a diagram once its fence closes, follows the theme, zooms, pans and gives its source', async () => {
    const closing = Promise.withResolvers()
    const { page, send, sees, click, expectAccessible } = await app({
      script: [[say('```mermaid\nflowchart LR\n  A[Start] --> B[End]\n'), closing.promise]],
    })
    await send('go')
    await sees('A[Start]')
    expect(page.workers().filter((worker) => worker.url().includes('diagram'))).toEqual([])
    closing.resolve(say('```\n\n', fenced('mermaid', 'no such diagram')))
    const picture = page.getByRole('img', { name: 'Diagram' })
    const light = await picture.getAttribute('src')
    await sees('This diagram could not be drawn')
    await sees('no such diagram')
    await page.emulateMedia({ colorScheme: 'dark' })
    await expect.poll(() => picture.getAttribute('src'), { timeout: 15_000 }).not.toBe(light)

    const frame = page.locator('.diagram')
    const fitted = await picture.boundingBox()
    for (let step = 0; step < 5; step++) await frame.press('+')
    const zoomed = await picture.boundingBox()
    expect(zoomed.width).toBeGreaterThan(fitted.width * 4)
    await frame.press('ArrowRight')
    await expect.poll(async () => (await picture.boundingBox()).x).toBeLessThan(zoomed.x)
    await frame.press('0')
    expect((await picture.boundingBox()).width).toBe(fitted.width)
    await expectAccessible()
    await click('Show the source')
    await sees('A[Start]')
  })

  test('runs and fetches nothing, until a remote image is clicked', async () => {
    const { host, requests } = await otherSite()
    const diagram = `%%{init: {"securityLevel": "loose", "themeCSS": "g { fill: url(http://${host}/css) }"}}%%
flowchart LR
  A["<img src='http://${host}/label' onerror='window.ran=1'> text"] --> B
  click B "http://${host}/link"`
    const embedded = `![embedded](data:image/svg+xml;base64,${btoa(square)})`
    const { page, send, expectAccessible } = await app({
      script: [say(fenced('mermaid', diagram), `${embedded} ![chart](http://${host}/chart?secret)`)],
    })
    await send('go')
    await page.getByRole('img', { name: 'Diagram' }).click()
    await page.getByRole('img', { name: 'embedded' }).waitFor()
    expect(await page.locator('.markdown a').count()).toBe(0)
    expect(await page.evaluate(() => globalThis.ran)).toBeUndefined()
    expect(requests).toEqual([])
    await expectAccessible()

    await page.getByRole('button', { name: `Load image from ${host}` }).click()
    expect(await page.locator('.remote-image-frame').boundingBox()).toMatchObject({ width: 80, height: 40 })
    expect(requests).toEqual([['/chart?secret', undefined]])
  })

  test('survives absurd nesting and runs of marks', async () => {
    const runs = ['> ', '- ', '*', '[', '**a *b '].map((unit) => `${unit.repeat(3000)}x\n\n`)
    const table = `${'|a'.repeat(900)}\n${'|-'.repeat(900)}\n${'a\n'.repeat(900)}\n`
    const { send, sees } = await app({ script: [say(...runs, table, `$${'{'.repeat(1500)}$\n\nThe end`)] })
    await send('go')
    await sees('The end')
  })

  test('is served with a policy that allows nothing remote, and with assets that are cached for good', async () => {
    const { server } = await app()
    const page = await fetch(server.url)
    expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|https?:|\*/)
    expect(page.headers.get('cache-control')).toBe('no-cache')
    const script = await fetch(server.url + /src="([^"]+)"/.exec(await page.text())[1])
    expect(script.headers.get('cache-control')).toContain('immutable')
  })
})
