import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { call, hang, refuse, say, think } from '../support/scripted-model.ts'

describeInBrowser('the chat', () => {
  test('an agent edits the project, and the user takes the change back and puts it in again', async () => {
    const edit = call('edit', { path: 'a.txt', oldText: 'old', newText: 'new' })
    const { page, troupe, send, sees, click } = await app({
      files: { 'a.txt': 'old' },
      script: [[think('Hmm.'), edit], say('It is **done**.')],
    })
    const content = () => fs.readFileSync(path.join(troupe.cwd, 'a.txt'), 'utf8')
    await send('change it')
    await page.locator('strong', { hasText: 'done' }).waitFor()
    await sees('200 in · 20 out')
    expect(content()).toBe('new')

    await click('Reasoning')
    await sees('Hmm.')
    await click('Conversation actions')
    await click('Undo the last changes', 'menuitem')
    await sees('Changes undone')
    expect(content()).toBe('old')
    await click('Conversation actions')
    await click('Redo', 'menuitem')
    await expect.poll(content).toBe('new')
  })

  test('messages queue while it works, and can be removed or sent at once', async () => {
    const { page, model, send, sees } = await app({ script: [[say('Still going'), hang()], say('Urgent done')] })
    await send('first')
    await sees('Still going')
    await send('unwanted')
    await send('urgent')
    const row = (text) =>
      page.getByRole('list', { name: 'Queued messages' }).getByRole('listitem').filter({ hasText: text })
    await row('unwanted').getByRole('button', { name: 'Remove from the queue' }).click()
    await row('unwanted').waitFor({ state: 'detached' })
    await row('urgent').getByRole('button', { name: 'Send now' }).click()
    await sees('Urgent done')
    await sees('Stopped')
    expect(model.requests.map(({ raw }) => raw.includes('unwanted'))).toEqual([false, false])
  })

  test('a reload during a reply loses nothing and doubles nothing', async () => {
    const rest = Promise.withResolvers()
    const { page, send, sees } = await app({ script: [[say('One, '), rest.promise]] })
    await send('count')
    await sees('One,')
    await page.reload()
    await sees('One,')
    rest.resolve(say('two.'))
    await sees('100 in')
    expect(await page.locator('.markdown').allInnerTexts()).toEqual(['One, two.'])
  })

  test('a question waits for its answer', async () => {
    const ask = call('ask_user', { question: 'Which colour?', options: ['Red', 'Blue'] })
    const { page, send, sees, click } = await app({
      script: ({ results }) => (results[0] ? say(`Got ${results[0]}`) : ask),
    })
    await send('paint it')
    await page.getByRole('radio', { name: 'Blue' }).check()
    await click('Answer')
    await sees(/Got .*Blue/)
  })

  test('markup in a reply stays text', async () => {
    const reply = 'A &amp; B <img src=x onerror="window.ran=1"> [link](javascript:window.ran=1)'
    const { page, send, sees } = await app({ script: [say(reply)] })
    await send('hello')
    await sees('A & B <img src=x onerror="window.ran=1"> link')
    expect(await page.locator('.markdown :is(img, a)').count()).toBe(0)
  })

  test('the Enter that confirms Pinyin does not send', async () => {
    const { composer, model, send, sees } = await app()
    await composer.fill('ni hao')
    await composer.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    await send('你好')
    await sees(/^done$/)
    expect(model.requests.map(({ body }) => body.messages.at(-1).content)).toEqual(['你好'])
  })

  test('a failure is worded in Chinese', async () => {
    const { page, send } = await app({ locale: 'zh-CN', script: [refuse(401, { error: { message: 'Bad key' } })] })
    await send('你好')
    await page.getByRole('alert').filter({ hasText: '密钥' }).waitFor()
    expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN')
  })

  test('a conversation is renamed and deleted', async () => {
    const { page, server, send, sees, click } = await app()
    await send('hello')
    await sees('100 in')
    await click('Conversation actions')
    await click('Rename', 'menuitem')
    await page.getByLabel('Title').fill('Greetings')
    await click('Save')
    await sees('Greetings', page.getByRole('navigation'))
    await click('Conversation actions')
    await click('Delete', 'menuitem')
    await click('Delete')
    await sees('What shall we work on?')
    expect(await server.call('conversation.list')).toEqual([])
  })
})
