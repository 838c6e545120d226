import { type Actor, createActor, fromPromise } from 'xstate'
import { conversationFault } from '../../contracts/conversation.ts'
import { type ConversationEvent, conversationMachine } from '../../machines/conversation.ts'
import type { Parts } from './parts.ts'
import { Turn } from './turn.ts'

/** Joins the conversation's machine to the effects that it names. */
export class Director {
  readonly machine: Actor<typeof conversationMachine>
  #turn: Turn | undefined
  /** The work that the next `compact` or `undo` event stands for. */
  #errand: (signal: AbortSignal) => Promise<void> = async () => {}

  constructor(parts: Parts) {
    const errand = fromPromise<void>(({ signal }) => this.#errand(signal))
    const logic = conversationMachine.provide({
      actors: {
        startTurn: fromPromise(({ input }) => {
          this.#turn = new Turn(input.turnId, parts, this.send)
          return this.#turn.start()
        }),
        prepareRequest: fromPromise(() => this.#running.step((steps) => steps.prepareRequest())),
        callModel: fromPromise(() => this.#running.step((steps) => steps.callModel())),
        runTools: fromPromise(() => this.#running.step((steps) => steps.runTools())),
        compactForTurn: fromPromise(({ input }) => this.#running.step((steps) => steps.compact(input.overflowed))),
        windDown: fromPromise(() => this.#running.windDown()),
        makeTitle: fromPromise(({ signal }) => this.#running.makeTitle(signal)),
        compactOnRequest: errand,
        undoOnRequest: errand,
      },
      actions: {
        announceRetry: (_, { waitMs, fault }) => fault && this.#running.tell({ type: 'retrying', waitMs, fault }),
        finishTurn: (_, { fault }) => {
          const turn = this.#running
          this.#turn = undefined
          turn.finish(fault)
        },
      },
    })
    this.machine = createActor(logic, { clock: parts.context.clock })
  }

  get turn(): Turn | undefined {
    return this.#turn
  }

  /** The turns that will run next, in order. */
  get waiting(): string[] {
    return this.machine.getSnapshot().context.queue
  }

  get isIdle(): boolean {
    return this.machine.getSnapshot().matches({ work: 'idle' })
  }

  /** Work that unwinds after a crash finds the machine stopped. */
  readonly send = (event: ConversationEvent): void => {
    if (this.machine.getSnapshot().status === 'active') this.machine.send(event)
  }

  /**
   * Stops whatever is running. A turn is stopped through its scope, which reaches its tools and processes too.
   * An undo is left to finish, or the next turn would start on files that are half restored.
   */
  cancel(): void {
    if (this.#turn) this.#turn.cancel('cancelled')
    else if (!this.machine.getSnapshot().matches({ work: 'undoing' })) this.send({ type: 'cancel' })
  }

  requireIdle(): void {
    if (!this.isIdle) throw conversationFault('busy')
  }

  /** Does work that must not overlap a turn. Its signal aborts if it is cancelled. */
  between<Result>(type: 'compact' | 'undo', work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.requireIdle()
    return new Promise((resolve, reject) => {
      this.#errand = (signal) => work(signal).then(resolve, reject)
      this.send({ type })
    })
  }

  get #running(): Turn {
    if (!this.#turn) throw new Error('No turn is running.')
    return this.#turn
  }
}
