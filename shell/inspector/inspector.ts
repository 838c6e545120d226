import { type Chart, inspectorFault } from '../../contracts/inspector.ts'
import type { Supervisor } from '../../supervisor/supervisor.ts'
import { asTest } from './as-test.ts'
import { chartOf } from './chart-of.ts'
import { machineOf } from './machine-of.ts'
import { readTrace, writeTrace } from './trace-file.ts'

export async function chartOfKind(kind: string): Promise<Chart | null> {
  const entry = machineOf(kind)
  return entry ? chartOf(await entry.load()) : null
}

export function exportTrace(supervisor: Supervisor, address?: string): string {
  const recording = supervisor.recording(address)
  if (recording.length > 0) return writeTrace(recording)
  throw address === undefined ? inspectorFault('empty') : inspectorFault('untraced', { address })
}

/** It is made from the exported trace, and so holds nothing that an export does not. */
export function exportTest(supervisor: Supervisor, address: string): Promise<string> {
  return asTest(readTrace(exportTrace(supervisor, address), address))
}
