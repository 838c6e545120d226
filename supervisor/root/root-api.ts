import type { AskOptions } from '../../contracts/actor.ts'
import { stopFault } from '../../contracts/supervision.ts'
import type { Life, RootApi } from '../protocol.ts'
import type { Surroundings } from './cell.ts'
import type { Incarnation, Origin } from './incarnation.ts'

export type Route = (
  address: string,
  type: string,
  input: unknown,
  options?: AskOptions,
  origin?: Origin,
) => Promise<unknown>

/** What the root offers every thread. An incarnation that has ended can start nothing more. */
export function rootApi({ lives, scopes }: Pick<Surroundings, 'lives' | 'scopes'>, route: Route): RootApi {
  const living = (life: Life): Incarnation => {
    const incarnation = lives.get(life)
    if (!incarnation) throw stopFault('interrupted')
    return incarnation
  }
  return {
    async ask(life, address, { callId, type, input, wantsEvents }, cause) {
      const sender = living(life)
      const { asks, thread } = sender
      const interest = new AbortController()
      const forward = (events: unknown[]): Promise<void> => thread.host.receive(life, callId, events)
      asks.set(callId, interest)
      try {
        const options = { signal: interest.signal, onEvents: wantsEvents ? forward : undefined }
        return await route(address, type, input, options, { sender, cause })
      } finally {
        asks.delete(callId)
      }
    },
    abandon: (life, callId) => lives.get(life)?.asks.get(callId)?.abort(),
    receive: (life, callId, events) => lives.get(life)?.receive(callId, events),
    record(steps) {
      for (const step of steps) lives.get(step.life)?.fate.stepped(step)
    },
    crashed: (life, reason) => lives.get(life)?.fate.crashed(reason),
    finished: (life) => lives.get(life)?.fate.finished(),
    openScope: (life, id, options) => scopes.open(living(life), id, options),
    remaining: (id) => scopes.remaining(id),
    reserve: (id, amounts) => scopes.reserve(id, amounts),
    settle: (id, reserved, used) => scopes.settle(id, reserved, used),
    own: (id, tree) => scopes.own(id, tree),
    cancelScope: (id, reason) => scopes.cancel(id, reason),
    closeScope: (id) => scopes.close(id),
  }
}
