import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { call, hang, say } from '../support/scripted-model.ts'
import { chat, expectPaired, overflow, unavailable } from './chat.ts'

const replies = [
  [say('Plain')],
  [say('Endless'), hang()],
  [call('list'), call('write', { path: 'a.txt', content: 'a' })],
  [call('ask_user', { question: 'Well?' }), call('list')],
  unavailable(),
  overflow(),
]
const operation = fc.record({
  name: fc.constantFrom('send', 'send', 'send', 'now', 'cancel', 'dequeue', 'leave', 'actor', 'thread'),
  which: fc.nat(20),
  ticks: fc.nat(30),
})
const neverParked = { intensity: { restarts: 1000, periodMs: 1 } }
const policies = Object.fromEntries(['conversation', 'projects', 'checkpoints'].map((kind) => [kind, neverParked]))

async function perform(play, turns, { name, which, ticks }) {
  const turn = turns[which % turns.length]
  const unheeded = (answer) => void answer.catch(() => {})
  if (name === 'send' || name === 'now') turns.push(play.send('Go', { now: name === 'now', attended: true }))
  else if (name === 'cancel') unheeded(play.tell('cancel'))
  else if (name === 'dequeue') unheeded(play.tell('dequeue', { turnId: turn?.id() ?? 'none' }))
  else if (name === 'leave') turn?.leave()
  else if (play.statusOf(play.address)?.thread) await play.crash(name)
  for (let tick = 0; tick < ticks; tick++) await new Promise(setImmediate)
}

test('after any operations every turn has exactly one ending, which is the stored one, and the machine is idle', () =>
  fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 5, maxLength: 25 }), fc.nat(5), async (operations, offset) => {
      let calm = false
      const play = await chat(({ index }) => replies[calm ? 0 : (index + offset) % replies.length], { policies })
      const turns = []
      for (const next of operations) await perform(play, turns, next)
      calm = true
      await play.advance(100)
      await play.tell('cancel')
      await Promise.all(turns.map(({ done }) => done))
      await play.rests()

      const { messages, queue, questions } = await play.tell('show')
      expect([queue, questions]).toEqual([[], []])
      for (const turn of turns) {
        expect(turn.all('done')).toEqual([turn.events.at(-1)])
        const stored = messages.findLast(({ turnId }) => turnId === turn.id())
        expect(turn.events.at(-1).status).toBe(stored?.status ?? 'cancelled')
        expect((stored?.text ?? '').replaceAll('\n', '')).toContain(turn.text())
      }
      for (const request of play.model.requests) expectPaired(request)
      await play.close()
    }),
    { seed: 20_270_102, numRuns: 25, endOnFailure: true },
  ))
