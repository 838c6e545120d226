import path from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { prepareStorage } from '../../actors/prepare-storage.ts'
import { threadServices } from '../../actors/thread-services.ts'
import { startWorker } from '../../supervisor/start-worker.ts'
import { Supervisor } from '../../supervisor/supervisor.ts'
import { temporaryFolder } from './folders.ts'
import { inProcessThread } from './in-process-thread.ts'
import { virtualClock } from './virtual-clock.ts'

export const threadModes = ['virtual', 'real'] as const

/** Waits for an assertion to hold. */
export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 10_000, interval: 5 })

/**
 * Real actors under a real supervisor, with a real database, for a test that reads as a script.
 *
 * - `threads`: `virtual` hosts them on this thread under a virtual clock; `real` uses workers and real time.
 * - `cast`: the URL of a module that exports `kinds`; by default, Troupe's own.
 * - `policies`: changes to a kind's policy. `home`: a data folder from an earlier stage.
 * - The rest tunes the supervisor.
 */
export async function stage({
  threads = 'virtual',
  cast = new URL('../../actors/kinds.ts', import.meta.url),
  policies = {},
  home = temporaryFolder(),
  heapMb = undefined,
  ...tuning
} = {}) {
  const { kinds } = await import(cast.href)
  const folders = { home, installation: path.resolve(import.meta.dirname, '../..') }
  const clock = threads === 'virtual' ? virtualClock() : undefined
  prepareStorage(home).close()

  const supervisor = new Supervisor({
    kinds: Object.fromEntries(Object.keys(kinds).map((kind) => [kind, { ...kinds[kind], ...policies[kind] }])),
    processFolder: path.join(home, 'processes'),
    startThread: clock
      ? () => inProcessThread({ kinds, clock, ...threadServices(folders) })
      : () => startWorker(new URL('stage-worker.ts', import.meta.url), { cast: cast.href, folders }, heapMb),
    ...(clock && { clock, hungAfterMs: null }),
    ...tuning,
  })

  const advance = (ms) => clock?.advance(ms) ?? new Promise((resolve) => setTimeout(resolve, ms))
  const statusOf = (address) => supervisor.actors().find((actor) => actor.address === address)

  /** Shuts down, moving a virtual clock along for as long as that takes. */
  async function close() {
    let closed = false
    const closing = supervisor.shutdown().finally(() => {
      closed = true
    })
    while (clock && !closed) await Promise.all([advance(50), new Promise((resolve) => setTimeout(resolve, 2))])
    await closing
  }
  onTestFinished(close)

  return {
    home,
    supervisor,
    clock,
    advance,
    statusOf,
    close,
    /** Sends a message and waits for the answer. */
    ask: supervisor.ask,

    /** Sends a message without waiting, and gathers what it streams. */
    send(address, type, input) {
      const events = []
      const interest = new AbortController()
      const onEvents = (batch) => void events.push(...batch)
      const answer = supervisor.ask(address, type, input, { onEvents, signal: interest.signal })
      answer.catch(() => {})
      return { events, answer, abandon: () => interest.abort() }
    },

    crashActor: (address) => supervisor.kill(address, 'actor'),
    crashThread: (address) => supervisor.kill(address, 'thread'),

    /** Waits until the actor is in this state, or in one whose name holds it. */
    reaches: (address, state) => eventually(() => expect(statusOf(address)?.state ?? 'asleep').toContain(state)),

    /** Waits until the actor has passed through these states in this order, with or without others between. */
    passesThrough: (address, states) =>
      eventually(() => {
        const visited = supervisor.trace(address).map(({ to }) => to)
        const missing = visited.reduce((rest, state) => (state.includes(rest[0]) ? rest.slice(1) : rest), states)
        expect(missing, `${address} visited ${visited.join(' → ')}`).toEqual([])
      }),
  }
}
