import fs from 'node:fs'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { call, hang, say } from '../support/scripted-model.ts'

const patiently = { timeout: 20_000 }

/** The inspector, open on a conversation whose turn has begun. */
async function inspecting(script) {
  const window = await app({ script })
  const { page, server, send } = window
  await send('my private words')
  const [{ id }] = await server.call('conversation.list')
  const address = `conversation:${id}`
  await page.goto(`${server.url}/#/inspector/${address}`)
  const lit = (what) => page.locator(`.chart ${what}`)
  return {
    ...window,
    address,
    isIn: (state) => lit(`[data-state="${state}"][data-active="true"]`).waitFor(),
    taken: () => lit('text[data-taken="true"] title').allTextContents(),
    status: async () => (await server.call('actors.list')).find((actor) => actor.address === address),
  }
}

describeInBrowser('the inspector', () => {
  test('the chart follows a turn, and the timeline takes it back and returns to the present', async () => {
    const { page, isIn, taken, click, expectAccessible } = await inspecting([
      call('write', { path: 'b.txt', content: 'two' }),
      hang(),
    ])
    const timeline = page.getByRole('grid', { name: 'Timeline' })
    await timeline.getByText('→ runningTools').waitFor()
    await isIn('work.turn.callingModel')
    await expectAccessible()

    await click('Cancel')
    await isIn('work.idle')
    await timeline.getByText('→ cancelling').click()
    await isIn('work.turn.cancelling')
    expect(await taken()).toEqual([expect.stringMatching(/^cancel/)])
    await timeline.press('End')
    await expect.poll(() => page.getByRole('slider').inputValue()).toBe('0')
    await page.getByRole('slider').press('ArrowRight')
    await expect.poll(() => page.getByRole('slider').getAttribute('aria-valuetext')).toMatch(/^2 of/)
    await click('Back to live')
    await isIn('work.idle')

    await page.getByRole('treeitem', { name: /^checkpoints/ }).click()
    await isIn('tools.none')
    await timeline
      .getByRole('button', { name: /^Caused by .* in conversation:/ })
      .first()
      .click()
    await isIn('work.turn')
    expect(page.url()).toContain('#/inspector/conversation')
  })

  test('the chart pans and zooms by keyboard and mouse, and fits again', async () => {
    const { page, isIn, click } = await inspecting([hang()])
    await isIn('work.turn.callingModel')
    const frame = page.getByRole('application')
    const bounds = () => page.locator('.chart [data-state=""] > rect').boundingBox()
    await click('Fit to view')
    const [fitted, room] = [await bounds(), await frame.boundingBox()]
    expect(fitted.width <= room.width && fitted.height <= room.height).toBe(true)

    await frame.press('+')
    await expect.poll(async () => (await bounds()).width / fitted.width).toBeCloseTo(1.25)
    await frame.press('0')
    await frame.press('ArrowLeft')
    await page.mouse.move(room.x + 100, room.y + 100)
    await page.mouse.down()
    await page.mouse.move(room.x + 140, room.y + 100)
    await page.mouse.up()
    await expect.poll(async () => (await bounds()).x - fitted.x).toBeCloseTo(100)
  })

  test('an actor is crashed, parked, restarted and moved to a new thread, and a sleeping one lights nothing', async () => {
    const { page, server, address, isIn, click, sees, status, expectAccessible } = await inspecting([hang()])
    await isIn('work.turn.callingModel')
    await click('Crash')
    await expect.poll(async () => (await status()).restarts, patiently).toBe(1)
    await expect
      .poll(async () => {
        await server.call('actors.kill', { address })
        return (await status()).state
      }, patiently)
      .toBe('failed')
    await sees('is parked until you restart it')
    await page.getByRole('treeitem', { name: /Not running/ }).waitFor()
    await expectAccessible()

    await click('Restart')
    await isIn('work.idle')
    const { thread } = await status()
    await click('Crash thread')
    await page.getByRole('dialog').getByRole('button', { name: 'Crash thread' }).click()
    await expect.poll(async () => (await status()).thread ?? thread, patiently).not.toBe(thread)

    await page.goto(`${server.url}/#/inspector/conversation:asleep`)
    await sees('It is not awake')
    expect(await page.locator('.chart [data-active="true"]').count()).toBe(0)
  })

  test('the tree is filtered and walked by keyboard, and draws only the rows in view', async () => {
    const { page, server, troupe, sees, isIn } = await inspecting(() => say('Hello.'))
    await Promise.all(Array.from({ length: 60 }, () => server.call('run', { prompt: 'hi', cwd: troupe.cwd })))
    await sees(/Awake actors: [67]\d/)
    expect(await page.getByRole('treeitem').count()).toBeLessThan(40)

    const filter = page.getByRole('searchbox', { name: 'Filter by name or state' })
    await filter.fill('no such thing')
    await sees('No actor matches')
    await filter.fill('projects')
    await page.getByRole('tree').press('End')
    await sees('This actor has no statechart')
    await page.getByRole('tree').press('ArrowLeft')
    await expect.poll(() => page.getByRole('treeitem').count()).toBe(1)
    await page.goBack()
    await isIn('work.idle')
  })

  test('a trace is exported without private text, replays, and is saved as a test', async () => {
    const { page, troupe, isIn, click } = await inspecting([say('a private reply')])
    await isIn('work.idle')
    async function save(item) {
      await click('More for this actor')
      const [file] = await Promise.all([page.waitForEvent('download'), click(item, 'menuitem')])
      return file.path()
    }
    const trace = await save('Export its trace')
    expect(fs.readFileSync(trace, 'utf8')).not.toContain('private')
    expect(await troupe.run(['replay', trace])).toMatchObject({ code: 0 })
    expect(fs.readFileSync(await save('Save as a test'), 'utf8')).toContain('callingModel')
  })
})
