import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { say } from '../support/scripted-model.ts'

describeInBrowser('windows', () => {
  test('seven of them stay in step, with each other and with the command line', async () => {
    const rest = Promise.withResolvers()
    const { page, troupe, openWindow, send, sees } = await app({ script: [[say('One, '), rest.promise]] })
    await send('count')
    await sees('One,')
    const others = []
    while (others.length < 6) {
      others.push(await openWindow())
      await others.at(-1).getByRole('link', { name: 'count' }).click()
    }
    rest.resolve(say('two.'))
    for (const other of others) await sees('One, two.', other)
    await troupe.json(['conversation', 'set', page.url().split('/').at(-1), '--title', 'Renamed'])
    await sees('Renamed', others[0].getByRole('navigation'))
  }, 90_000)

  test('a connection that is lost during a reply loses nothing and doubles nothing', async () => {
    const [second, third] = [Promise.withResolvers(), Promise.withResolvers()]
    const { page, server, send, sees } = await app({
      script: [[say('One, '), second.promise, third.promise]],
      expectedErrors: /WebSocket/,
    })
    const line = { cut: false, sockets: [] }
    await page.routeWebSocket(/watch/, (socket) => {
      if (line.cut) return socket.close()
      line.sockets.push(socket)
      socket.connectToServer()
    })
    await page.reload()
    await send('count')
    await sees('One,')
    line.cut = true
    for (const socket of line.sockets) await socket.close()
    second.resolve(say('two, '))
    const conversationId = page.url().split('/').at(-1)
    await expect
      .poll(async () => (await server.call('conversation.show', { conversationId })).messages[1].text)
      .toBe('One, two, ')
    line.cut = false
    await sees('One, two,')
    third.resolve(say('three.'))
    await sees('100 in')
    expect(await page.locator('.markdown').allInnerTexts()).toEqual(['One, two, three.'])
  })

  test('one says so when Troupe has gone', async () => {
    const { page, server, sees } = await app({ expectedErrors: /WebSocket|Failed to load/ })
    await sees('Demo', page.getByRole('navigation'))
    server.child.kill('SIGKILL')
    await sees('Reconnecting to Troupe', page)
  })

  test('the view stays put when the user scrolls up during a reply', async () => {
    const more = Promise.withResolvers()
    const lines = (word) => say(`${word}\n\n`.repeat(80))
    const { page, send, sees, click } = await app({ script: [[lines('first'), more.promise]] })
    const scroller = page.getByRole('region', { name: 'Messages' })
    const top = () => scroller.evaluate((element) => element.scrollTop)
    await send('go')
    await expect.poll(top).toBeGreaterThan(1000)
    await scroller.evaluate((element) => element.scrollTo(0, 300))
    await page.getByRole('button', { name: 'Go to the latest message' }).waitFor()
    more.resolve(lines('second'))
    await sees('100 in')
    expect(await top()).toBe(300)
    await click('Go to the latest message')
    await expect.poll(top).toBeGreaterThan(3000)
  })

  test('scrolling back through a long conversation never jumps, and End returns', async () => {
    const { page, server, project, sees } = await app({
      script: ({ index }) => say('A line.\n\n'.repeat(3 + ((index * 7) % 18))),
    })
    const [{ conversationId }] = await server.call('run', { prompt: 'turn 0', projectId: project.id })
    for (let turn = 1; turn < 50; turn++) await server.call('run', { conversationId, prompt: `turn ${turn}` })
    await page.goto(`${server.url}/#/chat/${conversationId}`)
    await sees('turn 49', page.getByRole('region', { name: 'Messages' }))
    const scroller = page.getByRole('region', { name: 'Messages' })
    const topTurn = () =>
      scroller.evaluate(async (element) => {
        for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame)
        const seen = [...element.querySelectorAll('.turn')].find((turn) => turn.getBoundingClientRect().bottom > 50)
        return Number(seen.querySelector('.prompt p').textContent.slice(5))
      })
    await scroller.hover()
    for (let before = await topTurn(), steps = 0; before > 0; steps++) {
      await page.mouse.wheel(0, -700)
      const now = await topTurn()
      expect(before - now).toSatisfy((moved) => moved >= 0 && moved < 10 && steps < 200)
      before = now
    }
    await scroller.press('End')
    await expect.poll(topTurn).toBeGreaterThan(46)
  }, 60_000)

  test('one that shows a deleted conversation offers a new chat, with what was typed', async () => {
    const { page, server, composer, send, sees, click } = await app()
    await send('hello')
    await sees('100 in')
    await click('Retry')
    await expect.poll(() => server.call('conversation.list', { archived: true })).toHaveLength(1)
    await expect.poll(() => server.call('conversation.working')).toEqual([])
    await page.keyboard.type('unsent')
    await server.call('conversation.delete', { conversationId: page.url().split('/').at(-1) })
    await click('Start a new chat')
    expect(await composer.inputValue()).toBe('unsent')
    expect(await server.call('archive.search', { query: 'hello' })).toEqual([])
  })

  test('at 720 px nothing overflows, and the sidebar is a drawer', async () => {
    const { page, send, sees, click, expectAccessible } = await app({ viewport: { width: 720, height: 700 } })
    await send('hello')
    await sees('100 in')
    expect(await page.evaluate(() => document.body.scrollWidth)).toBe(720)
    await expectAccessible()
    await click('Projects and conversations')
    await click('Settings')
    await page.getByRole('navigation').waitFor({ state: 'hidden' })
  })
})
