import { test } from 'vitest'
import { conversationFault } from '../../contracts/conversation.ts'
import { conversationMachine } from '../../machines/conversation.ts'
import { rehearse } from '../support/rehearse.ts'

const fault = conversationFault('busy').toJSON()
const setback = (waitMs = undefined) => ({ kind: 'setback', fault, waitMs })
const finish = (code = undefined) => ({ name: 'finishTurn', input: { fault: code && { code } } })
const ready = (turnId) => ({ type: 'turn.ready', turnId })
const idle = () => rehearse(conversationMachine, { actions: ['announceRetry', 'finishTurn'] })
const preparing = () => idle().send(ready('a')).resolve('startTurn')
const calling = () => preparing().resolve('prepareRequest', { crowded: false }).ignoreEffects()

test('a turn goes between the model and the tools until the model answers', () =>
  calling()
    .resolve('callModel', { kind: 'calledTools' })
    .send({ type: 'question.opened' })
    .expectState('waitingForAnswer')
    .send({ type: 'questions.closed' })
    .resolve('runTools', { crowded: false })
    .resolve('callModel', { kind: 'answered' })
    .expectEffects('runTools', 'callModel', finish())
    .expectState('work.idle'))

test('turns wait in order, once each, with an urgent one first', () =>
  calling()
    .send(ready('b'))
    .send(ready('c'))
    .send(ready('b'))
    .send(ready('d'))
    .send({ type: 'turn.urgent', turnId: 'd' })
    .send({ type: 'turn.withdrawn', turnId: 'c' })
    .expectContext({ queue: ['d', 'b'] })
    .resolve('callModel', { kind: 'answered' })
    .expectEffects(finish(), { name: 'startTurn', input: { turnId: 'd' } }))

test('the wait doubles with each setback, and the fifth ends the turn', () =>
  [1000, 2000, 4000, 8000]
    .reduce(
      (script, waitMs) =>
        script
          .resolve('callModel', setback())
          .advance(waitMs - 1)
          .expectEffects({ name: 'announceRetry', input: { waitMs } })
          .advance(1)
          .resolve('prepareRequest', { crowded: false })
          .ignoreEffects(),
      calling(),
    )
    .resolve('callModel', setback())
    .expectEffects(finish(fault.code)))

test('an overflow is met with one compaction, and a second overflow ends the turn', () =>
  calling()
    .resolve('callModel', { kind: 'overflowed' })
    .resolve('compactForTurn', { kind: 'compacted' })
    .resolve('prepareRequest', { crowded: true })
    .resolve('callModel', { kind: 'overflowed' })
    .expectEffects('compactForTurn', 'prepareRequest', 'callModel', finish('conversation.tooLong')))

test('a crowded history that cannot be compacted is sent as it is', () =>
  preparing()
    .resolve('prepareRequest', { crowded: true })
    .resolve('compactForTurn', { kind: 'stuck' })
    .resolve('prepareRequest', { crowded: true })
    .expectState('callingModel'))

test.each([
  ['starting', () => idle().send(ready('a'))],
  ['preparing', preparing],
  ['callingModel', calling],
  ['runningTools', () => calling().resolve('callModel', { kind: 'calledTools' })],
  ['compacting', () => calling().resolve('callModel', { kind: 'overflowed' })],
  ['retrying', () => calling().resolve('callModel', setback(50))],
])('a turn that is stopped in %s winds down, and keeps the first reason', (state, reach) =>
  reach()
    .expectState(state)
    .ignoreEffects()
    .send({ type: 'cancel', reason: 'timed_out' })
    .send({ type: 'cancel', reason: 'cancelled' })
    .advance(100)
    .resolve('windDown')
    .expectEffects('windDown', finish('stop.timed_out')),
)

test('work that does not wind down is left behind after five seconds', () =>
  calling()
    .send({ type: 'cancel', reason: 'cancelled' })
    .advance(5000)
    .expectEffects('windDown', finish('stop.cancelled')))

test('a title neither holds up its turn nor fails it', () =>
  idle()
    .send(ready('a'))
    .resolve('startTurn')
    .send({ type: 'title.wanted' })
    .resolve('prepareRequest', { crowded: false })
    .resolve('callModel', { kind: 'answered' })
    .expectState('work.idle, title.naming')
    .reject('makeTitle', fault)
    .expectState('work.idle, title.idle'))

test.each(['compact', 'undo'])('a turn waits for a request to %s', (type) =>
  idle()
    .send({ type })
    .send(ready('a'))
    .expectEffects(`${type}OnRequest`)
    .resolve(`${type}OnRequest`)
    .expectEffects('startTurn'),
)
