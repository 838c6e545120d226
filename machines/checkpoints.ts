import { assign, enqueueActions, fromCallback, setup } from 'xstate'
import type { Direction, UndoReport } from '../contracts/checkpoint.ts'
import { storageFault } from '../contracts/storage.ts'
import { stopFault } from '../contracts/supervision.ts'
import { effect } from './effect.ts'

export interface Opening {
  folder: string
  conversationId: string
  turnId: string
  paths?: string[] | undefined
}

export interface Reversal {
  type: Direction
  folder: string
  conversationId: string
}

export type Request =
  | ({ type: 'open' } & Opening)
  | { type: 'close'; windowId: number }
  | { type: 'abandon' | 'forget'; conversationId: string }
  | Reversal

/** A request, and the ticket by which its sender gets the answer. */
type Job = Request & { ticket: number }

/** The time from a tool's checkpoint to its end. */
interface OpenWindow {
  windowId: number
  conversationId: string
  turnId: string
}

/** Ends a conversation's windows, apart from those of the turn that is running. */
export interface Recovery {
  conversationId: string
  runningTurnId: string | undefined
  /** Those that have been watched up to now. Any others were lost at their last heartbeat. */
  watched: number[]
}

interface Context {
  /** The first one is being worked on. */
  jobs: Job[]
  windows: OpenWindow[]
}

type Event = { type: 'request'; job: Job } | { type: 'withdraw'; ticket: number } | { type: 'cancel' }

/** The job in hand, as the type that the present state was entered for. */
function current<Type extends Job['type']>({ jobs }: Context): Job & { type: Type } {
  return jobs[0] as Job & { type: Type }
}

function recovery(context: Context): Recovery {
  const job = current<'open' | 'abandon' | 'forget' | Direction>(context)
  const runningTurnId = job.type === 'open' ? job.turnId : undefined
  const watched = context.windows
    .filter(({ conversationId, turnId }) => conversationId === job.conversationId && turnId !== runningTurnId)
    .map(({ windowId }) => windowId)
  return { conversationId: job.conversationId, runningTurnId, watched }
}

function without({ windows }: Context, ended: number[]): OpenWindow[] {
  return windows.filter(({ windowId }) => !ended.includes(windowId))
}

const answer = {
  type: 'answer',
  params: ({ context, event }: { context: Context; event: { output: unknown } }) => ({
    ticket: current(context).ticket,
    output: event.output,
  }),
} as const

const fail = {
  target: '#checkpoints.work.finished',
  actions: {
    type: 'refuse',
    params: ({ context, event }: { context: Context; event: { error: unknown } }) => ({
      ticket: current(context).ticket,
      error: event.error,
    }),
  },
} as const

/** One project's checkpoints: one job at a time, and a heartbeat for as long as a tool is running. */
export const checkpointsMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: {
    recover: effect<void, Recovery>(),
    capture: effect<{ windowId: number }, Opening>(),
    record: effect<void, { windowId: number }>(),
    /** Writes down what is to be restored, or finds a restoration that was interrupted. */
    plan: effect<void, Reversal>(),
    /** Carries that out. There is no report if it was an interrupted one that went the other way. */
    restore: effect<UndoReport | undefined, Reversal>(),
    forget: effect<void, { conversationId: string }>(),
    prune: effect<void, undefined>(),
    pruneIfDue: effect<void, undefined>(),
    /** Notes, over and over, that the windows are still watched. Its beats bypass the machine, to spare the trace. */
    heartbeat: fromCallback(() => {}),
  },
  actions: {
    answer: (_, _answer: { ticket: number; output: unknown }) => {},
    refuse: (_, _refusal: { ticket: number; error: unknown }) => {},
    stopWatching: assign({ windows: ({ context }) => without(context, recovery(context).watched) }),
  },
  guards: {
    isJobInHand: ({ context, event }) => event.type === 'withdraw' && context.jobs[0]?.ticket === event.ticket,
    diskIsFull: ({ event }) => 'error' in event && storageFault.is(event.error, 'full'),
    wentTheOtherWay: ({ event }) => 'output' in event && event.output === undefined,
    windowIsOpen: ({ context }) => context.windows.length > 0,
    noWindowIsOpen: ({ context }) => context.windows.length === 0,
    jobIs: ({ context }, types: Job['type'][]) => context.jobs.length > 0 && types.includes(current(context).type),
  },
}).createMachine({
  id: 'checkpoints',
  type: 'parallel',
  context: { jobs: [], windows: [] },
  on: {
    request: { actions: assign({ jobs: ({ context, event }) => [...context.jobs, event.job] }) },
    cancel: {
      target: ['.work.idle', '.tools.none'],
      actions: enqueueActions(({ context, enqueue }) => {
        for (const { ticket } of context.jobs)
          enqueue({ type: 'refuse', params: { ticket, error: stopFault('cancelled') } })
        enqueue.assign({ jobs: [], windows: [] })
      }),
    },
  },
  states: {
    work: {
      initial: 'idle',
      on: {
        withdraw: [
          {
            guard: 'isJobInHand',
            target: '.finished',
            actions: { type: 'refuse', params: ({ event }) => ({ ...event, error: stopFault('cancelled') }) },
          },
          {
            actions: [
              { type: 'refuse', params: ({ event }) => ({ ...event, error: stopFault('cancelled') }) },
              assign({ jobs: ({ context, event }) => context.jobs.filter(({ ticket }) => ticket !== event.ticket) }),
            ],
          },
        ],
      },
      states: {
        idle: {
          tags: 'resting',
          always: [
            { guard: { type: 'jobIs', params: ['close'] }, target: 'recording' },
            { guard: { type: 'jobIs', params: ['forget'] }, target: 'forgetting' },
            { guard: { type: 'jobIs', params: ['open', 'abandon', 'undo', 'redo'] }, target: 'recovering' },
          ],
        },
        recovering: {
          exit: 'stopWatching',
          invoke: {
            src: 'recover',
            input: ({ context }) => recovery(context),
            onDone: [
              { guard: { type: 'jobIs', params: ['open'] }, target: 'capturing' },
              { guard: { type: 'jobIs', params: ['undo', 'redo'] }, target: 'planning' },
              { target: 'finished', actions: answer },
            ],
            onError: fail,
          },
        },
        capturing: {
          invoke: {
            src: 'capture',
            input: ({ context }) => current<'open'>(context),
            onDone: {
              target: 'finished',
              actions: [
                assign({
                  windows: ({ context, event }) => {
                    const { conversationId, turnId } = current<'open'>(context)
                    return [...context.windows, { ...event.output, conversationId, turnId }]
                  },
                }),
                answer,
              ],
            },
            onError: [{ ...fail, guard: 'diskIsFull', target: 'makingRoom' }, fail],
          },
        },
        /** Gives back what a checkpoint that did not fit has taken of the disk. */
        makingRoom: { invoke: { src: 'prune', onDone: 'finished', onError: fail } },
        recording: {
          entry: assign({ windows: ({ context }) => without(context, [current<'close'>(context).windowId]) }),
          invoke: {
            src: 'record',
            input: ({ context }) => current<'close'>(context),
            onDone: { target: 'pruning', actions: answer },
            onError: fail,
          },
        },
        pruning: { invoke: { src: 'pruneIfDue', onDone: 'finished', onError: fail } },
        planning: {
          invoke: {
            src: 'plan',
            input: ({ context }) => current<Direction>(context),
            onDone: 'restoring',
            onError: fail,
          },
        },
        restoring: {
          invoke: {
            src: 'restore',
            input: ({ context }) => current<Direction>(context),
            onDone: [
              { guard: 'wentTheOtherWay', target: 'planning' },
              { target: 'finished', actions: answer },
            ],
            onError: fail,
          },
        },
        forgetting: {
          entry: 'stopWatching',
          invoke: {
            src: 'forget',
            input: ({ context }) => current<'forget'>(context),
            onDone: { target: 'finished', actions: answer },
            onError: fail,
          },
        },
        finished: { entry: assign({ jobs: ({ context }) => context.jobs.slice(1) }), always: 'idle' },
      },
    },
    tools: {
      initial: 'none',
      states: {
        none: { tags: 'resting', always: { guard: 'windowIsOpen', target: 'running' } },
        running: {
          always: { guard: 'noWindowIsOpen', target: 'none' },
          invoke: { src: 'heartbeat' },
        },
      },
    },
  },
})
