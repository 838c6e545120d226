import { type Signal, useSignal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import type { FaultData } from '../../../contracts/fault.ts'
import type { InspectorBatch } from '../../../contracts/inspector.ts'
import type { ActorStatus, ThreadStatus, Transition } from '../../../contracts/supervision.ts'
import { watch } from '../api/watch.ts'

const keptSteps = 10_000

/** What the supervisor holds now, and the latest steps that led there. */
export interface System {
  actors: Map<string, ActorStatus>
  threads: ThreadStatus[]
  /** Oldest first. */
  steps: Transition[]
}

function applyBatch(system: System | undefined, batch: InspectorBatch): System {
  const before = batch.first ? undefined : system
  const actors = new Map(before?.actors)
  for (const address of batch.gone) actors.delete(address)
  for (const actor of batch.actors) actors.set(actor.address, actor)
  return { actors, threads: batch.threads, steps: (before?.steps ?? []).concat(batch.transitions).slice(-keptSteps) }
}

/** Follows the running system for as long as the component is shown, and no longer. */
export function useSystem(): { system: Signal<System | undefined>; fault: Signal<FaultData | undefined> } {
  const system = useSignal<System>()
  const fault = useSignal<FaultData>()
  useEffect(
    () =>
      watch('actors.watch', () => ({}), {
        onEvents(batches) {
          system.value = batches.reduce(applyBatch, system.value)
          fault.value = undefined
        },
        onFault(refusal) {
          fault.value = refusal
        },
      }),
    [],
  )
  return { system, fault }
}
