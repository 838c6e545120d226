import { defineFaults } from './fault.ts'
import type { ActorStatus, ThreadStatus, Transition } from './supervision.ts'

/** What has changed since the batch before. */
export interface InspectorBatch {
  type: 'batch'
  /** The first batch of a stream holds everything, and replaces whatever the watcher knew. */
  first: boolean
  /** Those that are new or have changed. */
  actors: ActorStatus[]
  /** The addresses that are no longer awake. */
  gone: string[]
  /** Always all of them. */
  threads: ThreadStatus[]
  /** In the order of `seq`. */
  transitions: Transition[]
}

export interface ChartState {
  /** Its dotted path, as `ActorStatus.state` names it. That of the root is empty. */
  id: string
  name: string
  type: 'atomic' | 'compound' | 'parallel' | 'final' | 'history'
  /** Whether its parent starts in it. */
  initial: boolean
  tags: string[]
  /** The effects that run for as long as it is active. */
  invokes: string[]
  entry: string[]
  exit: string[]
  children: ChartState[]
}

export interface ChartEdge {
  /** As in `Transition.edges`. */
  id: string
  source: string
  /** Empty if it only runs actions. It has several if it moves several regions. */
  targets: string[]
  /** For reading: an event's name, `callModel done`, `callModel failed`, `done`, `always` or `after`. */
  event: string
  /** Its name, the condition itself if it is written inline, or `else` for the last of several choices. */
  guard?: string | undefined
  /** For `after`: `5000 ms`, or the name of a delay that is computed. */
  delay?: string | undefined
  actions: string[]
}

/** A machine's definition as plain data. */
export interface Chart {
  kind: string
  root: ChartState
  edges: ChartEdge[]
}

export const inspectorFault = defineFaults('inspector', {})
