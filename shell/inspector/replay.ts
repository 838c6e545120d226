import { type AnyMachineSnapshot, type AnyStateMachine, initialTransition, transition } from 'xstate'
import { splitAddress } from '../../contracts/actor.ts'
import { Fault, type FaultData, messageOf } from '../../contracts/fault.ts'
import type { Divergence, ReplayReport } from '../../contracts/inspector.ts'
import type { Redacted } from '../../contracts/supervision.ts'
import { describeState, stateValueOf } from '../../supervisor/host/machine-state.ts'
import { machineOf } from './machine-of.ts'
import { type MachineStep, type Run, revived, runsOf } from './runs-of.ts'
import type { TracedStep } from './trace-file.ts'

type FindMachine = (kind: string) => Promise<AnyStateMachine> | undefined

const todays: FindMachine = (kind) => machineOf(kind)?.load()

/** Computes each step again, purely: no effect starts, no action runs and no time passes. */
export async function replay(trace: TracedStep[], find: FindMachine = todays): Promise<ReplayReport> {
  const { runs, skipped } = runsOf(trace)
  const report: ReplayReport = {
    actors: new Set(runs.map(({ address }) => address)).size,
    matched: 0,
    partial: [...skipped].map(([address, steps]) => ({ address, skipped: steps })),
    divergence: null,
  }
  for (const run of runs) {
    const { matched, divergence } = replayRun(run, await find(splitAddress(run.address).kind))
    report.matched += matched
    if (divergence && divergence.seq < (report.divergence?.seq ?? Infinity)) report.divergence = divergence
  }
  return report
}

function replayRun(run: Run, machine: AnyStateMachine | undefined): { matched: number; divergence?: Divergence } {
  let snapshot: AnyMachineSnapshot | undefined
  let matched = 0
  for (const step of [run.origin, ...run.steps]) {
    const { seq, address, event, to: expected } = step
    const divergence = { address, seq, event, from: snapshot ? describeState(snapshot) : null, expected, actual: null }
    if (!machine) return { matched, divergence: { ...divergence, error: 'its kind has no machine' } }
    try {
      snapshot = snapshot ? next(machine, snapshot, step) : first(machine, run)
    } catch (error) {
      return { matched, divergence: { ...divergence, error: messageOf(error) } }
    }
    const actual = describeState(snapshot)
    if (regions(actual) !== regions(expected)) return { matched, divergence: { ...divergence, actual } }
    if (step !== run.origin || run.fromStart) matched++
  }
  return { matched }
}

function first(machine: AnyStateMachine, { origin: { to, replay }, fromStart }: Run): AnyMachineSnapshot {
  if (fromStart) return alive(initialTransition(machine, live(replay.payload).input)[0])
  return machine.resolveState({ value: stateValueOf(to), context: live(replay.context) })
}

function next(machine: AnyStateMachine, snapshot: AnyMachineSnapshot, step: MachineStep): AnyMachineSnapshot {
  return alive(transition(machine, snapshot, { ...live(step.replay.payload), type: step.event })[0])
}

function alive(snapshot: AnyMachineSnapshot): AnyMachineSnapshot {
  if (snapshot.status === 'error') throw snapshot.error
  return snapshot
}

const live = (data: Redacted): Record<string, unknown> =>
  revived(data, (fault) => (fault ? new Fault(fault as FaultData) : new Error('redacted')))

/** The order in which regions are written is no part of a machine's state. */
const regions = (state: string): string => state.split(', ').sort().join()
