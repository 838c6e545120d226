import { test } from 'vitest'
import { checkpointsMachine } from '../../machines/checkpoints.ts'
import { rehearse } from '../support/rehearse.ts'

const script = () => rehearse(checkpointsMachine, { actions: ['answer', 'refuse'] })
const request = (ticket, type, more = {}) => ({
  type: 'request',
  job: { ticket, type, folder: '/project', conversationId: 'a', turnId: 'a1', ...more },
})
const refusal = (ticket) => ({ name: 'refuse', input: { ticket, error: { code: 'stop.cancelled' } } })

test('a heartbeat runs from a checkpoint until its window closes', () =>
  script()
    .send(request(1, 'open'))
    .resolve('recover')
    .resolve('capture', { windowId: 7 })
    .expectEffects('recover', 'capture', { name: 'answer', input: { ticket: 1, output: { windowId: 7 } } }, 'heartbeat')
    .expectState('work.idle, tools.running')
    .send(request(2, 'close', { windowId: 7 }))
    .resolve('record')
    .resolve('pruneIfDue')
    .expectEffects('record', 'answer', 'pruneIfDue')
    .expectState('work.idle, tools.none'))

test('jobs run one at a time, and a withdrawn one gives way whether it waits or runs', () =>
  script()
    .send(request(1, 'open'))
    .send(request(2, 'open'))
    .send(request(3, 'forget'))
    .resolve('recover')
    .expectEffects('recover', 'capture')
    .send({ type: 'withdraw', ticket: 2 })
    .expectState('capturing')
    .send({ type: 'withdraw', ticket: 1 })
    .expectEffects(refusal(2), refusal(1), 'forget'))

test('a redo first finishes an interrupted undo', () =>
  script()
    .send(request(1, 'redo'))
    .resolve('recover')
    .resolve('plan')
    .resolve('restore', undefined)
    .resolve('plan')
    .resolve('restore', { turnId: 'a1' })
    .expectEffects('recover', 'plan', 'restore', 'plan', 'restore', 'answer'))

test('cancel refuses every job and stops the heartbeat', () =>
  script()
    .send(request(1, 'open'))
    .resolve('recover')
    .resolve('capture', { windowId: 7 })
    .send(request(2, 'undo', { conversationId: 'b' }))
    .send(request(3, 'close', { windowId: 7 }))
    .ignoreEffects()
    .send({ type: 'cancel' })
    .expectEffects(refusal(2), refusal(3))
    .expectState('work.idle, tools.none'))
