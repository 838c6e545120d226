import type { MachineEntry } from './machine-entry.ts'
import { machineIndex } from './machine-index.ts'

export function machineOf(kind: string): MachineEntry | undefined {
  return machineIndex.find((entry) => entry.kind === kind)
}
