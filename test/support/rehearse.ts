import { expect } from 'vitest'
import { createActor, fromPromise } from 'xstate'
import { describeState, stateValueOf } from '../../supervisor/host/machine-state.ts'
import { settle, virtualClock } from './virtual-clock.ts'

/**
 * A machine alone on a virtual clock, with the test playing every effect. Steps chain, and run when awaited:
 *
 *     await rehearse(machine).send({ type: 'go' }).expectEffects('load').resolve('load', 7).expectState('ready')
 *
 * `actions` names the machine's actions that are effects, rather than changes of context. `from` begins at a
 * `{ state, context }` instead of the start, without that state's effects and timers.
 */
export function rehearse(machine, { input = undefined, actions = [], from = undefined } = {}) {
  const clock = virtualClock()
  const pending = new Map()
  let effects = []

  const played = (name) =>
    fromPromise(({ input, signal }) => {
      const deferred = Promise.withResolvers()
      effects.push({ name, input })
      pending.set(name, deferred)
      signal.addEventListener('abort', () => pending.get(name) === deferred && pending.delete(name))
      return deferred.promise
    })
  const provided = machine.provide({
    actors: Object.fromEntries(Object.keys(machine.implementations.actors).map((name) => [name, played(name)])),
    actions: Object.fromEntries(actions.map((name) => [name, (_, input) => effects.push({ name, input })])),
  })
  const snapshot = from && provided.resolveState({ value: stateValueOf(from.state), context: from.context })
  const actor = createActor(provided, { input, clock, snapshot }).start()

  const take = (name) => {
    expect([...pending.keys()], 'the effects in progress').toContain(name)
    const deferred = pending.get(name)
    pending.delete(name)
    return deferred
  }
  const steps = {
    send: (event) => actor.send(event),
    resolve: (name, output) => take(name).resolve(output),
    reject: (name, error) => take(name).reject(error),
    advance: (ms) => clock.advance(ms),
    /** Ends one delay of one state, and leaves the clock and all other timers where they are. */
    expire(state, delay) {
      const node = state.split('.').reduce((above, key) => (key ? above.states[key] : above), machine.root)
      actor.send({ type: node.after.find((timer) => timer.delay === delay).eventType })
    },
    expectState: (state) => expect(describeState(actor.getSnapshot())).toContain(state),
    expectContext: (context) => expect(actor.getSnapshot().context).toMatchObject(context),
    /** The effects started since this was last asked, each a name or `{ name, input }`. */
    expectEffects(...expected) {
      expect(effects).toMatchObject(expected.map((effect) => (typeof effect === 'string' ? { name: effect } : effect)))
      effects = []
    },
    ignoreEffects() {
      effects = []
    },
  }

  const chain = (done) => {
    const next = Object.entries(steps).map(([name, step]) => [
      name,
      (...values) => chain(done.then(() => step(...values)).then(settle)),
    ])
    return Object.assign(done, Object.fromEntries(next))
  }
  return chain(settle())
}
