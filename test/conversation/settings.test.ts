import { expect, test } from 'vitest'
import { settings } from '../../contracts/settings.ts'
import { call, say } from '../support/scripted-model.ts'
import { chat } from './chat.ts'

test('a saved prompt is expanded when that is asked for, and other slash text stays', async () => {
  const play = await chat()
  await play.ask(settings.at(), 'update', { prompts: [{ name: 'review', text: 'Find $& faults' }] })
  for (const prompt of ['/review', '/review  in a.ts', '/reviews', '/review/a'])
    await play.turn(prompt, { expand: true })
  await play.turn('/review')
  expect((await play.texts()).filter((_, index) => index % 2 === 0)).toEqual([
    'Find $& faults',
    'Find $& faults\n\nin a.ts',
    '/reviews',
    '/review/a',
    '/review',
  ])
})

test("saved limits bind turns and compactions, and a request's own win over them", async () => {
  const play = await chat([call('list'), call('list'), say('Done')])
  await play.ask(settings.at(), 'update', { limits: { modelCalls: 1 } })
  expect((await play.turn('Go')).status).toBe('budget_exceeded')
  expect((await play.turn('Go', { limits: { modelCalls: 2 } })).status).toBe('completed')
  await play.ask(settings.at(), 'update', { limits: { tokens: 1 } })
  await expect(play.tell('compact', { access: play.access })).rejects.toThrow(/limit|budget/)
})
