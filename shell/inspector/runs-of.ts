import type { Redacted } from '../../contracts/supervision.ts'
import type { TracedStep } from './trace-file.ts'

export type MachineStep = TracedStep & { replay: NonNullable<TracedStep['replay']> }

/** An unbroken stretch of one machine's steps. */
export interface Run {
  address: string
  /** The machine's start, or a step that has its context. */
  origin: MachineStep
  fromStart: boolean
  steps: MachineStep[]
}

/** Splits a trace into what can be replayed, and counts by address the steps that cannot. */
export function runsOf(trace: TracedStep[]): { runs: Run[]; skipped: Map<string, number> } {
  const runs: Run[] = []
  const skipped = new Map<string, number>()
  const open = new Map<string, Run>()
  for (const step of trace.filter((traced): traced is MachineStep => traced.replay !== undefined)) {
    const { address, event, replay } = step
    if (event === 'xstate.init' || replay.cut) open.delete(address)
    const current = open.get(address)
    if (current) {
      current.steps.push(step)
      continue
    }
    const fromStart = event === 'xstate.init' && !replay.cut
    if (!fromStart) skipped.set(address, (skipped.get(address) ?? 0) + 1)
    if (!fromStart && replay.context === undefined) continue
    const run = { address, origin: step, fromStart, steps: [] }
    runs.push(run)
    open.set(address, run)
  }
  return { runs, skipped }
}

/** A payload or a context, with what `error` makes in place of each error. A fault comes with its data. */
export function revived(data: Redacted, error: (fault?: object) => unknown): Record<string, unknown> {
  const revive = (value: Redacted): unknown => {
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map(revive)
    if (value.$fault || value.$error) return error(value.$fault ? Object(value.$fault) : undefined)
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, revive(field)]))
  }
  return Object(revive(data))
}
