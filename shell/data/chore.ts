import type { Progress } from '../../contracts/data.ts'
import type { FaultData } from '../../contracts/fault.ts'

/** What a long job on the data folder is given. It may block its thread. */
export interface Chore {
  signal: AbortSignal
  report(fraction: number): void
}

/** What a chore's thread sends. Any message to it asks it to stop. */
export type ChoreMessage = Progress | { type: 'result'; result: unknown } | { type: 'fault'; fault: FaultData }
