// biome-ignore-all format: `npm run statecharts` writes this file, by which the build finds the machines.
import type { MachineEntry } from './machine-entry.ts'

export const machineIndex: MachineEntry[] = [
  {
    kind: 'checkpoints',
    file: 'checkpoints.ts',
    name: 'checkpointsMachine',
    words: 'abandon answer cancel cancelled capture capturing checkpoints close diskIsFull error finished forget forgetting full heartbeat idle isJobInHand jobIs makingRoom noWindowIsOpen none open output parallel plan planning prune pruneIfDue pruning record recording recover recovering redo refuse request resting restore restoring running stopWatching type undo wentTheOtherWay windowIsOpen withdraw xstate',
    load: async () => (await import('../../machines/checkpoints.ts')).checkpointsMachine,
  },
  {
    kind: 'conversation',
    file: 'conversation.ts',
    name: 'conversationMachine',
    words: 'announceRetry answered callModel calledTools callingModel cancel cannotShrink compact compactForTurn compactOnRequest compacted compacting conversation counting final finishTurn finished firstOverflow forgetOverflow idle interrupted kind makeTitle naming needsCompacting noteAnswer noteCompaction noteFault noteOverflow noteSetback noteStop outOfRetries overflowed parallel prepareRequest preparing question.opened questions.closed queueFirst queueLast reason resting retrying runTools runningTools setback settling startTurn starting stuck takeNextTurn title.wanted tooLong turn turn.ready turn.urgent turn.withdrawn turnFinished turnIsWaiting turnPreparing undo undoOnRequest undoing waiting waitingForAnswer wasSetBack windDown withdrawTurn working xstate',
    load: async () => (await import('../../machines/conversation.ts')).conversationMachine,
  },
]
