import { describe, expect, test } from 'vitest'
import { threadModes } from '../support/stage.ts'
import { chat, expectPaired } from './chat.ts'
import { caughtIn, standstills } from './standstills.ts'

describe.each(threadModes.flatMap((threads) => ['actor', 'thread'].map((what) => ({ threads, what }))))(
  'when the $what crashes, on $threads threads',
  ({ threads, what }) => {
    test.each(Object.keys(standstills))('in %s, nothing shown is lost and nothing is repeated', async (state) => {
      const { play, turn } = await caughtIn(state, { threads })
      const queued = await play.queue('Third')
      await play.crash(what)

      expect((await turn.done).status).toBe('interrupted')
      expect((await queued.done).status).toBe('completed')
      const [, interrupted] = await play.answers()
      expect(interrupted).toMatchObject({ status: 'interrupted', text: turn.text() })
      expect(interrupted.parts.filter(({ type }) => type === 'tool')).toMatchObject(
        turn.all('tool').map(({ id }) => ({ id, status: 'unknown' })),
      )
      expect(play.prompts()).toEqual(['First', 'Second', 'Third'])
      expectPaired(play.model.requests[2])
      expect(play.read('never.txt')).toBeNull()
    })
  },
)

test('the model is told which call has an unknown outcome, and which was not run', async () => {
  const { play } = await caughtIn('runningTools.working')
  await play.crash()
  await play.turn('Third')
  expect(play.model.requests[2].results).toEqual([
    expect.stringContaining('outcome is unknown'),
    expect.stringContaining('was not run'),
  ])
})

test('a conversation that crashes while idle comes back as it was', async () => {
  const play = await chat()
  await play.turn('First')
  const before = await play.tell('show')
  await play.crash('thread')
  expect(await play.tell('show')).toEqual(before)
})
