import { stopFault, supervisorFault } from '../contracts/supervision.ts'
import type { ActorDefinition } from './actor.ts'
import { type Clock, systemClock } from './clock.ts'
import { Activation, type Hosting } from './host/activation.ts'
import { Batcher } from './host/batcher.ts'
import { connect, type HostApi, type Life, type Port, type RootApi, type Step } from './protocol.ts'

export interface HostOptions<Services> {
  /** How to load each kind's code, which a thread does when it first needs it. */
  kinds: Record<string, { load(): Promise<{ default: ActorDefinition<Services> }> }>
  services: Services
  /** Releases the services when the thread is closed in good order. */
  onClose?(): void
  clock?: Clock
  /** The least real time between two batches of one stream. By default it is one frame of a screen. */
  paceMs?: number
}

/** Makes this thread a host of actors for the supervisor on the other side of the port. */
export function hostActors<Services>(port: Port, options: HostOptions<Services>): { close(): void } {
  const activations = new Map<Life, Activation<Services>>()
  const discard = (life: Life): void => {
    activations.get(life)?.discard()
    activations.delete(life)
  }

  const api: HostApi = {
    async activate(life, address) {
      const activation = new Activation(life, address, hosting)
      activations.set(life, activation)
      await activation.started
    },
    deliver: (life, envelope, seq) =>
      activations.get(life)?.deliver(envelope, seq) ?? Promise.reject(stopFault('interrupted')),
    abandon: (life, callId) => activations.get(life)?.calls.get(callId)?.abort(stopFault('cancelled')),
    receive: (life, callId, events) => activations.get(life)?.asks.get(callId)?.onEvents?.(events),
    abortScope: (life, id, reason) => activations.get(life)?.scopes.get(id)?.abort(reason),
    cancel: (life, seq) => activations.get(life)?.cancel(seq),
    sleep(life) {
      const quiet = activations.get(life)?.quiet ?? true
      if (quiet) discard(life)
      return quiet
    },
    stop: async (life) => activations.get(life)?.stop(),
    discard,
    ping() {},
    close() {
      for (const life of activations.keys()) discard(life)
      options.onClose?.()
    },
  }

  const { paceMs = 16 } = options
  const root = connect<RootApi>(port, api)
  const hosting: Hosting<Services> = {
    root,
    clock: options.clock ?? systemClock,
    services: options.services,
    steps: new Batcher<Step>((steps) => root.record(steps), paceMs),
    paceMs,
    async load(kind) {
      const entry = options.kinds[kind]
      if (!entry) throw supervisorFault('unknownKind', { kind })
      return (await entry.load()).default
    },
  }
  return api
}
