import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { hang, say } from '../support/scripted-model.ts'

const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

/** Gives the page a file as a paste or a drop would. */
const bring = (composer, how, name, type, base64) =>
  composer.evaluate(
    (box, [how, name, type, base64]) => {
      const data = new DataTransfer()
      data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      box.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init))
    },
    [how, name, type, base64],
  )

describeInBrowser('the composer', () => {
  test('a pasted image and a dropped file reach the model', async () => {
    const { composer, model, send, sees, expectAccessible } = await app()
    await bring(composer, 'paste', 'shot.png', 'image/png', pixel)
    await bring(composer, 'drop', 'notes.txt', 'text/plain', btoa('the launch is on Tuesday'))
    await sees('shot.png')
    await sees('notes.txt')
    await expectAccessible()
    await send('read these')
    await sees(/^done$/)
    await sees('notes.txt')
    expect(model.requests[0].raw).toContain('the launch is on Tuesday')
    expect(model.requests[0].raw).toContain(pixel)
  })

  test('a file that is not text is refused by name, and the message is kept', async () => {
    const { page, composer, sees } = await app({ expectedErrors: /status of 400/ })
    await bring(composer, 'drop', 'program.bin', '', btoa('\0\x01\0\x02'.repeat(50)))
    await sees('program.bin')
    await composer.fill('run this')
    await composer.press('Enter')
    await page.getByRole('alert').filter({ hasText: 'program.bin' }).waitFor()
    expect(await composer.inputValue()).toBe('run this')
  })

  test("an @ completes the project's files, and the model is given the one chosen", async () => {
    const { page, composer, model, sees, expectAccessible } = await app({
      files: { 'docs/road map.md': 'ship in May', 'a.ts': '' },
    })
    await composer.pressSequentially('explain @road')
    await page.getByRole('option', { name: 'docs/road map.md' }).waitFor()
    await expectAccessible()
    await composer.press('Enter')
    expect(await composer.inputValue()).toBe('explain @"docs/road map.md" ')
    await composer.press('Enter')
    await sees(/^done$/)
    expect(model.requests[0].raw).toContain('ship in May')
  })

  test('a slash lists saved prompts and commands, and any other slash text is sent', async () => {
    const { page, composer, server, model, send, sees } = await app()
    await server.call('settings.update', { prompts: [{ name: 'review', text: 'Review the last change.' }] })
    await composer.fill('/rev')
    await page.getByRole('option', { name: '/review' }).click()
    expect(await composer.inputValue()).toBe('Review the last change.')
    await send('/usr/bin')
    await sees('100 in')
    expect(model.requests[0].body.messages.at(-1).content).toBe('/usr/bin')
    await composer.fill('/new')
    await composer.press('Enter')
    await sees('What shall we work on?')
  })

  test('a message sent before any model is connected stays in the box', async () => {
    const { composer, server, sees } = await app({ connected: false })
    await sees('Anthropic')
    await composer.fill('hello')
    await composer.press('Enter')
    await sees('Connect a model above first')
    expect([await composer.inputValue(), await server.call('conversation.list')]).toEqual(['hello', []])
  })

  test('a draft survives a reload, and Escape stops a reply', async () => {
    const { page, composer, send, sees } = await app({ script: [[say('Going on'), hang()]] })
    await send('start')
    await sees('Going on')
    await composer.fill('half a thought')
    await page.reload()
    expect(await composer.inputValue()).toBe('half a thought')
    await composer.press('Escape')
    await sees('Stopped')
  })
})
