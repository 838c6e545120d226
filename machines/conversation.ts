import { assign, setup } from 'xstate'
import { conversationFault } from '../contracts/conversation.ts'
import { type FaultData, toFault } from '../contracts/fault.ts'
import { type StopReason, stopFault } from '../contracts/supervision.ts'
import { effect } from './effect.ts'

/** A call that failed, but may work later. */
export interface Setback {
  kind: 'setback'
  fault: FaultData
  /** How long the provider asked us to wait. */
  waitMs?: number | undefined
}

export type ModelOutcome = { kind: 'answered' | 'calledTools' | 'overflowed' } | Setback
export type CompactionOutcome = { kind: 'compacted' | 'stuck' } | Setback

interface Context {
  /** Turns that someone is waiting for, in the order that they will run. */
  queue: string[]
  turnId: string
  /** Setbacks since the model last answered. */
  setbacks: number
  waitMs: number
  /** What has happened to the context since the model last answered. */
  overflowed: boolean
  compacted: boolean
  /** Why the turn is ending, or was last set back. */
  fault: FaultData | undefined
}

export type ConversationEvent =
  | { type: 'turn.ready' | 'turn.urgent' | 'turn.withdrawn'; turnId: string }
  | { type: 'cancel'; reason?: StopReason }
  | { type: 'question.opened' | 'questions.closed' | 'title.wanted' | 'compact' | 'undo' }

const maxRetries = 4
const sinceLastAnswer = { setbacks: 0, waitMs: 0, overflowed: false, compacted: false, fault: undefined }
const without = (queue: string[], turnId: string): string[] => queue.filter((id) => id !== turnId)

type Outcome = { kind?: (ModelOutcome | CompactionOutcome)['kind']; crowded?: boolean }

/** What the effect that has just ended gave. */
const outcomeOf = (event: object): Outcome => (event as { output: Outcome }).output
const turnIdOf = ({ event }: { event: { turnId: string } }): string => event.turnId

const chart = setup({
  types: {} as { context: Context; events: ConversationEvent; tags: 'resting' | 'settling' },
  actors: {
    /** Moves the prompt from the queue to the history, waits for a slot, and finds the model and the project. */
    startTurn: effect<void, { turnId: string }>(),
    prepareRequest: effect<{ crowded: boolean }>(),
    callModel: effect<ModelOutcome>(),
    /** Leaves the next request prepared, with their results in it. */
    runTools: effect<{ crowded: boolean }>(),
    compactForTurn: effect<CompactionOutcome, { overflowed: boolean }>(),
    /** Waits for what was running to stop, and to record how it ended. */
    windDown: effect(),
    makeTitle: effect(),
    compactOnRequest: effect(),
    undoOnRequest: effect(),
  },
  actions: {
    announceRetry: (_, _params: { waitMs: number; fault: FaultData | undefined }) => {},
    finishTurn: (_, _params: { fault: FaultData | undefined }) => {},
    takeNextTurn: assign(({ context }) => ({
      ...sinceLastAnswer,
      turnId: context.queue[0],
      queue: context.queue.slice(1),
    })),
    queueLast: assign(({ context }, turnId: string) => ({ queue: [...new Set([...context.queue, turnId])] })),
    queueFirst: assign(({ context }, turnId: string) => ({ queue: [turnId, ...without(context.queue, turnId)] })),
    withdrawTurn: assign(({ context }, turnId: string) => ({ queue: without(context.queue, turnId) })),
    noteOverflow: assign({ overflowed: true }),
    forgetOverflow: assign({ overflowed: false }),
    noteCompaction: assign({ compacted: true }),
    noteAnswer: assign(sinceLastAnswer),
    noteFault: assign((_, error: unknown) => ({ fault: toFault(error).toJSON() })),
    noteStop: assign(({ event }) => ({
      fault: stopFault(('reason' in event && event.reason) || 'interrupted').toJSON(),
    })),
    noteSetback: assign(({ context }, { fault, waitMs }: Setback) => ({
      fault,
      waitMs: waitMs ?? 1000 * 2 ** context.setbacks,
      setbacks: context.setbacks + 1,
    })),
  },
  guards: {
    turnIsWaiting: ({ context }) => context.queue.length > 0,
    outOfRetries: ({ context }) => context.setbacks > maxRetries,
    answered: ({ event }) => outcomeOf(event).kind === 'answered',
    calledTools: ({ event }) => outcomeOf(event).kind === 'calledTools',
    wasSetBack: ({ event }) => outcomeOf(event).kind === 'setback',
    needsCompacting: ({ context, event }) => outcomeOf(event).crowded === true && !context.compacted,
    firstOverflow: ({ context }) => !context.overflowed,
    cannotShrink: ({ context, event }) => outcomeOf(event).kind === 'stuck' && context.overflowed,
  },
  delays: { backoff: ({ context }) => context.waitMs, grace: 5000 },
})

const fail = {
  target: 'finished',
  actions: { type: 'noteFault', params: ({ event }: { event: { error: unknown } }) => event.error },
} as const

const tooLong = {
  target: 'finished',
  actions: { type: 'noteFault', params: () => conversationFault('tooLong') },
} as const

const setBack = {
  guard: 'wasSetBack',
  target: 'retrying',
  actions: { type: 'noteSetback', params: ({ event }: { event: { output: unknown } }) => event.output as Setback },
} as const

const turn = chart.createStateConfig({
  initial: 'starting',
  on: {
    cancel: { target: '.cancelling', actions: 'noteStop' },
  },
  states: {
    starting: {
      invoke: {
        src: 'startTurn',
        input: ({ context }) => ({ turnId: context.turnId }),
        onDone: 'preparing',
        onError: fail,
      },
    },
    preparing: {
      id: 'turnPreparing',
      invoke: {
        src: 'prepareRequest',
        onDone: [{ guard: 'needsCompacting', target: 'compacting' }, { target: 'callingModel' }],
        onError: fail,
      },
    },
    callingModel: {
      invoke: {
        src: 'callModel',
        onDone: [
          { guard: 'answered', target: 'finished', actions: 'noteAnswer' },
          { guard: 'calledTools', target: 'runningTools', actions: 'noteAnswer' },
          setBack,
          { guard: 'firstOverflow', target: 'compacting', actions: 'noteOverflow' },
          tooLong,
        ],
        onError: fail,
      },
    },
    runningTools: {
      invoke: {
        src: 'runTools',
        onDone: [{ guard: 'needsCompacting', target: 'compacting' }, { target: 'callingModel' }],
        onError: fail,
      },
      initial: 'working',
      states: {
        working: { on: { 'question.opened': 'waitingForAnswer' } },
        waitingForAnswer: { on: { 'questions.closed': 'working' } },
      },
    },
    compacting: {
      invoke: {
        src: 'compactForTurn',
        input: ({ context }) => ({ overflowed: context.overflowed }),
        onDone: [
          { ...setBack, actions: [setBack.actions, 'forgetOverflow'] },
          { guard: 'cannotShrink', ...tooLong },
          { target: 'preparing', actions: 'noteCompaction' },
        ],
        onError: fail,
      },
    },
    retrying: {
      initial: 'counting',
      states: {
        counting: { always: [{ guard: 'outOfRetries', target: '#turnFinished' }, { target: 'waiting' }] },
        waiting: {
          entry: { type: 'announceRetry', params: ({ context }) => ({ waitMs: context.waitMs, fault: context.fault }) },
          after: { backoff: '#turnPreparing' },
        },
      },
    },
    cancelling: {
      tags: 'settling',
      on: { cancel: {} },
      invoke: { src: 'windDown', onDone: 'finished' },
      after: { grace: 'finished' },
    },
    finished: {
      id: 'turnFinished',
      type: 'final',
      entry: { type: 'finishTurn', params: ({ context }) => ({ fault: context.fault }) },
    },
  },
})

/** One conversation: it takes one turn at a time from its queue, and meanwhile finds itself a title. */
export const conversationMachine = chart.createMachine({
  id: 'conversation',
  context: { queue: [], turnId: '', ...sinceLastAnswer },
  on: {
    'turn.ready': { actions: { type: 'queueLast', params: turnIdOf } },
    'turn.urgent': { actions: { type: 'queueFirst', params: turnIdOf } },
    'turn.withdrawn': { actions: { type: 'withdrawTurn', params: turnIdOf } },
  },
  type: 'parallel',
  states: {
    work: {
      initial: 'idle',
      states: {
        idle: {
          tags: 'resting',
          always: { guard: 'turnIsWaiting', target: 'turn', actions: 'takeNextTurn' },
          on: { compact: 'compacting', undo: 'undoing' },
        },
        turn: { ...turn, onDone: 'idle' },
        compacting: { invoke: { src: 'compactOnRequest', onDone: 'idle' }, on: { cancel: 'idle' } },
        undoing: { invoke: { src: 'undoOnRequest', onDone: 'idle' }, on: { cancel: 'idle' } },
      },
    },
    title: {
      initial: 'idle',
      states: {
        idle: { tags: 'resting', on: { 'title.wanted': 'naming' } },
        naming: { invoke: { src: 'makeTitle', onDone: 'idle', onError: 'idle' }, on: { cancel: 'idle' } },
      },
    },
  },
})
