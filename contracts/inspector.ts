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

/** A step after which today's machine is not where the trace says. */
export interface Divergence {
  address: string
  seq: number
  event: string
  from: string | null
  expected: string
  /** Null if the machine could not take the step, for the reason in `error`. */
  actual: string | null
  error?: string
}

export interface ReplayReport {
  actors: number
  matched: number
  /** Actors with steps that the trace holds too little to repeat. */
  partial: { address: string; skipped: number }[]
  divergence: Divergence | null
}

export const inspectorFault = defineFaults('inspector', {
  empty: {
    en: 'Nothing has been traced: the trace lives in a running Troupe, so export it while the app or "troupe serve" runs.',
    zh: '尚无轨迹：轨迹只保存在运行中的 Troupe 里，请在应用或 "troupe serve" 运行期间导出。',
  },
  untraced: {
    en: 'The trace has no step of {address}; "troupe actors trace" shows what it has.',
    zh: '轨迹中没有 {address} 的步骤；可运行 "troupe actors trace" 查看现有内容。',
    badInput: true,
  },
  noMachine: {
    en: 'No machine is called "{kind}"; the machines are {kinds}.',
    zh: '没有名为“{kind}”的状态机；现有的状态机为 {kinds}。',
    badInput: true,
  },
  nothingToTest: {
    en: 'The trace has no run of a machine to make a test from.',
    zh: '轨迹中没有可用于生成测试的状态机运行记录。',
    badInput: true,
  },
  notATrace: {
    en: '{path} is not a trace; "troupe actors export" writes one.',
    zh: '{path} 不是轨迹文件；可用 "troupe actors export" 导出。',
    badInput: true,
  },
  damaged: {
    en: 'The trace {path} is cut short or damaged; export it again.',
    zh: '轨迹文件 {path} 不完整或已损坏，请重新导出。',
    badInput: true,
  },
  malformed: {
    en: 'The trace {path} has a missing or wrong value at {field}.',
    zh: '轨迹文件 {path} 的 {field} 缺失或有误。',
    badInput: true,
  },
  newer: {
    en: 'The trace {path} has version {found}, and this Troupe reads up to version {known}; update Troupe.',
    zh: '轨迹文件 {path} 的版本为 {found}，而此 Troupe 最高支持版本 {known}；请更新 Troupe。',
    badInput: true,
  },
  tooLarge: {
    en: '{path} is larger than the {megabytes} MB that a trace may be.',
    zh: '{path} 超过了轨迹文件 {megabytes} MB 的上限。',
    badInput: true,
  },
  exists: {
    en: '{path} already exists, and was left as it is; choose another name.',
    zh: '{path} 已存在，未作改动；请换一个文件名。',
    badInput: true,
  },
  unwritable: { en: '{path} cannot be written ({reason}).', zh: '无法写入 {path}（{reason}）。', badInput: true },
})
