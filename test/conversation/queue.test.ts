import { describe, expect, test } from 'vitest'
import { say } from '../support/scripted-model.ts'
import { threadModes } from '../support/stage.ts'
import { chat } from './chat.ts'

async function working(options = {}) {
  const gate = Promise.withResolvers()
  const play = await chat([[say('Working'), gate.promise]], options)
  const first = play.send('First')
  await first.says('Working')
  return { play, first, letFinish: gate.resolve }
}

describe.each(threadModes)('on %s threads', (threads) => {
  test('prompts sent while it works run afterwards, in order, unless they are removed', async () => {
    const { play, letFinish } = await working({ threads })
    await play.queue('Second')
    const third = await play.queue('Third')
    const fourth = await play.queue('Fourth')
    await play.tell('dequeue', { turnId: third.id() })
    expect((await third.done).status).toBe('cancelled')
    letFinish()
    await fourth.done
    expect(play.prompts()).toEqual(['First', 'Second', 'Fourth'])
  })

  test('a prompt sent now stops the running turn and goes before the queue', async () => {
    const { play, first } = await working({ threads })
    const second = await play.queue('Second')
    await play.turn('Urgent', { now: true })
    await second.done
    expect((await first.done).status).toBe('cancelled')
    expect(play.prompts()).toEqual(['First', 'Urgent', 'Second'])
  })

  test('after a restart a queued prompt is held until it is resumed', async () => {
    const { play, first } = await working({ threads })
    const second = await play.queue('Second')
    await play.close()
    expect([(await first.done).status, (await second.done).status]).toEqual(['interrupted', 'interrupted'])

    const later = await chat([], { threads, after: play })
    expect((await later.tell('heading')).queue).toEqual([{ turnId: second.id(), prompt: 'Second', held: true }])
    expect(later.model.requests).toEqual([])
    expect((await later.resume(second.id()).done).status).toBe('completed')
    expect(await later.answers()).toMatchObject([{ text: 'Working', status: 'interrupted' }, { text: 'done' }])
  })
})

test('a queued prompt can be put first', async () => {
  const { play } = await working()
  const second = await play.queue('Second')
  const third = await play.queue('Third')
  play.resume(third.id(), { now: true })
  await second.done
  expect((await third.done).status).toBe('completed')
  expect(play.prompts()).toEqual(['First', 'Third', 'Second'])
})

test('a turn that has started cannot be removed from the queue', async () => {
  const { play, first } = await working()
  await expect(play.tell('dequeue', { turnId: first.id() })).rejects.toMatchObject({ code: 'conversation.notQueued' })
})

test('the queue holds a hundred prompts, each once', async () => {
  const play = await chat()
  const enqueue = (number) => play.tell('enqueue', { turnId: `turn${number}`, prompt: 'Later' })
  for (let number = 0; number < 100; number++) await enqueue(number)
  await enqueue(7)
  await expect(enqueue(100)).rejects.toMatchObject({ code: 'conversation.queueFull' })
  expect((await play.tell('heading')).queue).toHaveLength(100)
})
