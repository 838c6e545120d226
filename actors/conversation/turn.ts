import { conversationFault } from '../../contracts/conversation.ts'
import { endingOf } from '../../contracts/ending.ts'
import { type FaultData, toFault } from '../../contracts/fault.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { projects } from '../../contracts/project.ts'
import type { Question } from '../../contracts/question.ts'
import { type StopReason, stopReason } from '../../contracts/supervision.ts'
import { defaultTurnLimits, type Prompt, type TurnEvent } from '../../contracts/turn.ts'
import type { ConversationEvent } from '../../machines/conversation.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { readInstructions } from '../tools/instructions.ts'
import { MeteredModel } from './metered-model.ts'
import { chooseModel, type Parts } from './parts.ts'
import { Questions } from './questions.ts'
import { Steps } from './steps.ts'
import { systemPrompt } from './system-prompt.ts'
import { titleFromReply, titleFromText, titleRequest } from './title.ts'

const titleTimeMs = 60_000

/** One turn, from leaving the queue to its `done` event. */
export class Turn {
  readonly id: string
  readonly questions: Questions
  readonly #parts: Parts
  readonly #send: (event: ConversationEvent) => void
  #scope: Scope | undefined
  #started: { steps: Steps; access: ModelAccess; prompt: string } | undefined
  /** The effect that is running, which a cancelled turn waits for. */
  #inFlight: Promise<unknown> = Promise.resolve()
  #finished = false

  constructor(id: string, parts: Parts, send: (event: ConversationEvent) => void) {
    this.id = id
    this.#parts = parts
    this.#send = send
    this.questions = new Questions(
      (question) => {
        this.tell({ type: 'question', ...question })
        send({ type: 'question.opened' })
      },
      (id) => {
        this.tell({ type: 'question_closed', id })
        if (this.questions.open.length === 0) send({ type: 'questions.closed' })
      },
    )
  }

  start(): Promise<{ untitled: boolean }> {
    return this.#track(this.#start())
  }

  step<Result>(take: (steps: Steps) => Result | Promise<Result>): Promise<Result> {
    return this.#track(Promise.try(() => take(this.#running.steps)))
  }

  cancel(reason: StopReason): void {
    this.#scope?.cancel(reason)
  }

  async windDown(): Promise<void> {
    await this.#inFlight.catch(() => {})
  }

  /** The title is paid for by this turn and is stopped with it, but does not hold up its end. */
  async makeTitle(): Promise<void> {
    const { store, context, announceHeading } = this.#parts
    const { access, prompt } = this.#running
    const scope = context.openScope({ parent: this.#scope?.id, limits: { timeMs: titleTimeMs } })
    try {
      const title = titleFromReply(await this.#meter(access, scope).write('title', titleRequest(prompt)))
      if (!store.records.needsTitle(context.id)) return
      store.records.rename(context.id, title || store.records.get(context.id).title)
      announceHeading()
    } finally {
      void scope.close()
    }
  }

  finish(fault: FaultData | undefined): void {
    const { store, audience } = this.#parts
    let ending = endingOf(fault)
    try {
      store.journal.endTurn(this.id, ending)
    } catch (error) {
      ending = endingOf(fault ?? toFault(error))
    }
    this.#finished = true
    void this.#scope?.close()
    audience.release(this.id, ending)
    audience.tellWatchers(() => ({ type: 'done', ...ending }))
  }

  readonly tell = (event: TurnEvent): void => {
    if (!this.#finished) this.#parts.audience.tell(this.id, event)
  }

  async #start(): Promise<{ untitled: boolean }> {
    const { context, store, audience } = this.#parts
    const { prompt, limits } = this.#leaveQueue()
    const scope = context.openScope({ priority: 'interactive', limits: { ...defaultTurnLimits, ...limits } })
    this.#scope = scope
    scope.signal.addEventListener('abort', () => {
      if (!this.#finished) this.#send({ type: 'cancel', reason: stopReason(scope.signal) })
    })
    await scope.opened

    const record = store.records.get(context.id)
    const [access, project] = await Promise.all([
      chooseModel(context, record, audience.claimOn(this.id)?.access),
      context.ask(projects.at(), 'get', { id: record.projectId }),
    ])
    const system = systemPrompt(project, await readInstructions({ project, ...context.services }), context.clock.now())
    const caller = { turnId: this.id, project, scope, tell: this.tell, askUser: this.#askUser }
    this.#started = { access, prompt, steps: new Steps(this.#parts, caller, this.#meter(access, scope), system) }
    return { untitled: store.records.needsTitle(context.id) }
  }

  #leaveQueue(): Prompt {
    const { context, store, audience, announceHeading } = this.#parts
    const taken = store.database.transaction(() => {
      const queued = store.queue.take(this.id)
      store.journal.startTurn(this.id, queued)
      store.records.touch(context.id, context.clock.now(), titleFromText(queued.prompt))
      return queued
    })
    audience.tellWatchers(() => ({
      type: 'started',
      messages: [
        { turnId: this.id, role: 'user', text: taken.prompt, images: taken.images, status: 'completed' },
        { turnId: this.id, role: 'assistant', text: '', parts: [], status: 'running' },
      ],
    }))
    announceHeading()
    return taken
  }

  #meter(access: ModelAccess, scope: Scope): MeteredModel {
    return new MeteredModel(access, scope, (purpose, usage) => {
      this.#parts.store.journal.addUsage(this.id, purpose, access.model, usage)
      this.tell({ type: 'usage', ...usage })
    })
  }

  readonly #askUser = async (question: Question, signal: AbortSignal): Promise<string[]> => {
    if (!this.#parts.audience.canAnswer(this.id)) throw conversationFault('nobodyThere')
    return this.questions.ask(question, signal)
  }

  get #running(): { steps: Steps; access: ModelAccess; prompt: string } {
    if (!this.#started) throw new Error('The turn has not started.')
    return this.#started
  }

  #track<Result>(effect: Promise<Result>): Promise<Result> {
    this.#inFlight = effect
    return effect
  }
}
