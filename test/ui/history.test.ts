import fs from 'node:fs'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'

const echo = ({ body, index }) => say(`Answer ${index} to ${body.messages.at(-1).content}`)
const said = (request) => request.body.messages.slice(1).map(({ content }) => content)

describeInBrowser('the history of a conversation', () => {
  test('a turn is retried, then edited, and what it replaced is in the archive', async () => {
    const { page, model, send, sees, click, expectAccessible } = await app({ script: echo })
    await send('one')
    await sees('100 in')
    await click('Retry')
    await sees('Answer 1 to one')
    await click('Edit and resend')
    await page.getByLabel('Edited message').fill('two')
    await expectAccessible()
    await click('Resend')
    await sees('Answer 2 to two')
    expect(await page.locator('.markdown').count()).toBe(1)
    expect(said(model.requests[2])).toEqual(['two'])

    await click('Archived conversations')
    await page.getByRole('dialog').getByRole('link').last().click()
    await sees(/Answer [01] to one/)
  })

  test('a branch goes on from a turn, and leaves the original as it is', async () => {
    const { page, server, model, send, sees } = await app({ script: echo })
    await send('one')
    await send('two')
    await sees('Answer 1 to two')
    await page.getByRole('button', { name: 'Branch from here' }).first().click()
    await page.getByText('Answer 1 to two').waitFor({ state: 'detached' })
    await send('three')
    await sees('Answer 2 to three')
    expect(said(model.requests[2])).toEqual(['one', 'Answer 0 to one', 'three'])
    expect(await server.call('conversation.list')).toHaveLength(2)
  })

  test('the model is switched in mid-chat, and the meter shows context and cost', async () => {
    await using other = await scriptedModel([say('From the other')])
    const { page, server, send, sees } = await app({ script: echo })
    await server.call('connection.save', {
      name: 'Other',
      ...other.access,
      contextWindow: 11_000,
      prices: { input: 100, output: 1000 },
    })
    await send('one')
    await sees('100 in')
    await page.getByLabel('Model', { exact: true }).selectOption('Other')
    await expect.poll(async () => (await server.call('conversation.list'))[0].connection).toBe('Other')
    await send('two')
    await sees('From the other')
    await page.getByRole('button', { name: '1% · $0.02' }).click()
    await sees('110 of 11,000 tokens', page.getByRole('complementary'))
    expect(said(other.requests[0])).toEqual(['one', 'Answer 0 to one', 'two'])
  })

  test('it is pinned, exported and archived', async () => {
    const { page, send, sees, click } = await app({ script: echo })
    const choose = (item) => click('Conversation actions').then(() => click(item, 'menuitem'))
    await send('one')
    await sees('100 in')
    await choose('Pin')
    await page.getByLabel('Pinned').waitFor()
    for (const format of ['Markdown', 'JSON']) {
      const [file] = await Promise.all([page.waitForEvent('download'), choose(`Export as ${format}`)])
      expect(fs.readFileSync(await file.path(), 'utf8')).toContain('Answer 0 to one')
    }
    await choose('Archive')
    await page.getByRole('navigation').getByRole('link', { name: 'one' }).waitFor({ state: 'detached' })
  })

  test('the palette finds Chinese in an old turn of a long conversation, and runs commands', async () => {
    const { page, server, project, sees, expectAccessible } = await app({
      script: () => say('A reply.\n\nOf two lines.'),
    })
    const [{ conversationId }] = await server.call('run', { prompt: 'start', projectId: project.id })
    for (let turn = 0; turn < 45; turn++)
      await server.call('run', { conversationId, prompt: turn === 2 ? '一只猫在沙发上' : `turn ${turn}` })

    await page.keyboard.press('Control+k')
    await page.getByRole('dialog').getByRole('textbox').fill('猫')
    await page.getByRole('option', { name: '沙发' }).waitFor()
    await expectAccessible()
    await page.keyboard.press('Enter')
    const found = page.locator('.prompt', { hasText: '一只猫在沙发上' })
    await expect.poll(async () => (await found.boundingBox()).y).toSatisfy((top) => top > 0 && top < 400)

    await page.keyboard.press('Control+k')
    await page.getByRole('dialog').getByRole('textbox').fill('中文')
    await page.keyboard.press('Enter')
    await sees('新对话', page.getByRole('navigation'))
  })
})
