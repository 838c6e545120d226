import { setImmediate } from 'node:timers/promises'
import { stopFault } from '../../contracts/supervision.ts'

/** Awaited between the steps of a long job. It lets the thread's other work run, and throws once the job is stopped. */
export type Pace = () => Promise<void> | undefined

const sliceMs = 15

export function createPace(signal: AbortSignal): Pace {
  let restedAt = performance.now()
  const rest = async (): Promise<void> => {
    await setImmediate()
    if (signal.aborted) throw stopFault('cancelled')
    restedAt = performance.now()
  }
  return () => (signal.aborted || performance.now() - restedAt > sliceMs ? rest() : undefined)
}
