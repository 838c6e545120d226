import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'
import { isAlive, startProgram } from './real-processes.ts'

const shuttingDown = { code: 'supervisor.shuttingDown' }

describe.each(threadModes)('on %s threads', (threads) => {
  test('kinds come to rest one after another, in reverse order', async () => {
    const { ask, close, supervisor } = await stage({ cast, threads })
    for (const address of ['lamp:a', 'lantern:a']) await ask(address, 'send', [{ type: 'press' }])
    await close()
    const steps = supervisor.trace().map(({ address, to }) => `${address} ${to}`)
    const stopping = (address) => ['fading', 'off', 'asleep'].map((state) => `${address} ${state}`)
    expect(steps.slice(-6)).toEqual([...stopping('lantern:a'), ...stopping('lamp:a')])
  })

  test('calls in flight are interrupted and may still answer, but new ones are refused', async () => {
    const { ask, send, close } = await stage({ cast, threads })
    const { answer } = send('puppet:a', 'wait')
    await ask('puppet:a', 'notes')
    const closing = close()
    await expect(ask('puppet:b', 'notes')).rejects.toMatchObject(shuttingDown)
    expect(await answer).toBe('interrupted')
    await closing
  })
})

test('actors that will not stop share one deadline, and nothing is left', async () => {
  const { ask, send, advance, crashActor, supervisor, clock } = await stage({ cast, hungAfterMs: 1000 })
  for (const address of ['lamp:a', 'lantern:a']) await ask(address, 'send', [{ type: 'jam' }])
  await ask('loner:a', 'begin', { stubborn: true, limits: { timeMs: 60_000 } })
  await ask('puppet:restarting', 'notes')
  crashActor('puppet:restarting')
  const unanswered = [send('loner:a', 'hang'), send('puppet:restarting', 'hang')]
  const closing = supervisor.shutdown()
  await advance(3000)
  await closing
  for (const { answer } of unanswered) await expect(answer).rejects.toMatchObject(shuttingDown)
  expect([supervisor.actors(), supervisor.threads(), clock.pending]).toEqual([[], [], 0])
})

test('a spinning thread does not hold up shutdown', async () => {
  const { ask, send, close } = await stage({ cast, threads: 'real', hungAfterMs: null, shutdownMs: 50 })
  await ask('puppet:a', 'notes')
  const { answer } = send('puppet:a', 'spin')
  await close()
  await expect(answer).rejects.toMatchObject(shuttingDown)
})

test.skipIf(process.platform === 'win32')(
  'a program that has shut down exits by itself, with no process left',
  async () => {
    const { exited, pids } = await startProgram(temporaryFolder(), 'leave')
    expect(await exited).toEqual([0, null])
    expect(pids.filter(isAlive)).toEqual([])
  },
)
