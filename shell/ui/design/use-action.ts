import { type Signal, useSignal } from '@preact/signals'
import { type FaultData, toFault } from '../../../contracts/fault.ts'

export interface Action {
  busy: Signal<boolean>
  fault: Signal<FaultData | undefined>
  /** Does nothing while the last run is still going. */
  run(work: () => Promise<unknown>): Promise<void>
}

/** The state of something that the user set off: whether it is under way, and why it failed. */
export function useAction(): Action {
  const busy = useSignal(false)
  const fault = useSignal<FaultData>()
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return
    busy.value = true
    fault.value = undefined
    try {
      await work()
    } catch (error) {
      fault.value = toFault(error)
    } finally {
      busy.value = false
    }
  }
  return { busy, fault, run }
}
