import { expect, test } from 'vitest'
import { call, say, usage } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'
import { chat } from './chat.ts'

const spent = (inputTokens) => usage({ inputTokens, outputTokens: 10 })

test('the meter follows each call, falls after a compaction and outlasts a restart', async () => {
  const script = [
    [call('list'), spent(500)],
    [say('Old words. '.repeat(2000)), spent(9000)],
  ]
  const play = await chat(script, { internal: () => say('Notes'), settings: { contextWindow: 50_000 } })
  const { events } = play.watch()
  const readings = () => [...new Set(events.flatMap(({ heading }) => heading?.meter.contextTokens ?? []))]
  await play.turn('Go')
  await eventually(() => expect(readings()).toEqual([0, 510, 9010]))

  await play.tell('compact', { access: play.access })
  await eventually(() => expect(readings().at(-1)).toBeLessThan(100))
  const { meter } = await play.tell('heading')
  expect(meter).toMatchObject({ contextWindow: 50_000, usage: { inputTokens: 9600, outputTokens: 30 } })
  await play.close()
  expect((await (await chat([], { after: play })).tell('heading')).meter).toEqual(meter)
})
