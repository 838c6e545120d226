import { setTimeout as pause } from 'node:timers/promises'
import type { AskOptions } from '../../contracts/actor.ts'
import type { InspectorBatch } from '../../contracts/inspector.ts'
import type { Supervisor } from '../../supervisor/supervisor.ts'
import { unlessAborted } from '../../supervisor/when-aborted.ts'

const paceMs = 250

/** Looks at the supervisor a few times a second, so that actors do nothing for a watcher, or in case of one. */
export async function watchActors(
  supervisor: Supervisor,
  { onEvents, signal }: AskOptions<InspectorBatch>,
): Promise<void> {
  const changes = changesOf(supervisor)
  while (!signal?.aborted && !supervisor.isShuttingDown) {
    const batch = changes()
    if (batch) await unlessAborted(signal, Promise.resolve(onEvents?.([batch])))
    await unlessAborted(signal, pause(paceMs))
  }
}

/** Returns a function that says what has changed since it was last called, if anything has. */
export function changesOf(supervisor: Supervisor): () => InspectorBatch | undefined {
  let known = new Map<string, string>()
  let knownThreads: string | undefined
  let latest = 0
  return () => {
    const [before, threadsBefore] = [known, knownThreads]
    const statuses = supervisor.actors()
    const threads = supervisor.threads()
    const transitions = supervisor.trace(undefined, latest)
    known = new Map(statuses.map((status) => [status.address, JSON.stringify(status)]))
    knownThreads = JSON.stringify(threads)
    latest = transitions.at(-1)?.seq ?? latest
    const actors = statuses.filter(({ address }) => known.get(address) !== before.get(address))
    const gone = [...before.keys()].filter((address) => !known.has(address))
    if (knownThreads === threadsBefore && actors.length + gone.length + transitions.length === 0) return undefined
    return { type: 'batch', first: threadsBefore === undefined, actors, gone, threads, transitions }
  }
}
