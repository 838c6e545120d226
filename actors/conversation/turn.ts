import { conversationFault } from '../../contracts/conversation.ts'
import { endingOf } from '../../contracts/ending.ts'
import { type FaultData, toFault } from '../../contracts/fault.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { projects } from '../../contracts/project.ts'
import type { Question } from '../../contracts/question.ts'
import { type Limits, type StopReason, stopReason } from '../../contracts/supervision.ts'
import type { TurnEvent } from '../../contracts/turn.ts'
import type { ConversationEvent } from '../../machines/conversation.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { readInstructions } from '../tools/instructions.ts'
import { MeteredModel } from './metered-model.ts'
import { chooseLimits, chooseModel, type Parts } from './parts.ts'
import { Questions } from './questions.ts'
import { Steps } from './steps.ts'
import { systemPrompt } from './system-prompt.ts'
import { titleFromPrompt, titleFromReply, titleRequest } from './title.ts'

const titleTimeMs = 60_000

/** One turn, from leaving the queue to its `done` event. */
export class Turn {
  readonly id: string
  readonly questions: Questions
  readonly #parts: Parts
  readonly #send: (event: ConversationEvent) => void
  #scope: Scope | undefined
  #started: { steps: Steps; access: ModelAccess; scope: Scope } | undefined
  /** The effect that is running, which a cancelled turn waits for. */
  #inFlight: Promise<unknown> = Promise.resolve()
  #startedAt = 0
  #wantsTitle = false
  #hasAnswered = false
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

  start(): Promise<void> {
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
  async makeTitle(signal: AbortSignal): Promise<void> {
    const { store, context, announceHeading } = this.#parts
    const request = titleRequest(store.transcript.firstPrompt())
    const scope = this.#running.scope.child({ limits: { timeMs: titleTimeMs } })
    signal.addEventListener('abort', () => scope.cancel('cancelled'))
    try {
      const title = titleFromReply(await this.#meter(this.#running.access, scope).write('title', request))
      if (!store.records.needsTitle(context.id)) return
      store.records.rename(context.id, title || store.records.get(context.id).title)
      announceHeading()
    } finally {
      void scope.close()
    }
  }

  finish(failure: FaultData | undefined): void {
    const fault = failure ?? (this.#hasAnswered ? undefined : conversationFault('noAnswer'))
    const { context, store, audience, announceHeading } = this.#parts
    const model = this.#started?.access.model
    const now = context.clock.now()
    let ending = endingOf(fault)
    try {
      store.journal.endTurn(this.id, ending, model, now)
    } catch (error) {
      ending = endingOf(fault ?? toFault(error))
    }
    this.#finished = true
    void this.#scope?.close()
    audience.release(this.id, ending)
    // Without a scope it never left the queue, so watchers have no message for it.
    if (this.#scope)
      audience.tellWatchers(() => ({ type: 'done', ...ending, model, durationMs: now - this.#startedAt }))
    else announceHeading()
  }

  readonly tell = (event: TurnEvent): void => {
    if (this.#finished) return
    this.#parts.audience.tell(this.id, event)
    this.#hasAnswered ||= event.type === 'text' || event.type === 'tool'
    // Asked for any sooner, the title would go before the reply on a server that does one thing at a time.
    if (this.#wantsTitle && ['text', 'reasoning', 'tool'].includes(event.type)) {
      this.#wantsTitle = false
      this.#send({ type: 'title.wanted' })
    }
  }

  async #start(): Promise<void> {
    const { context, store, audience } = this.#parts
    const limits = chooseLimits(store, this.#leaveQueue())
    const scope = context.openScope({ priority: 'interactive', limits })
    this.#scope = scope
    scope.signal.addEventListener('abort', () => this.#stopped(stopReason(scope.signal)))
    await scope.opened

    const record = store.records.get(context.id)
    const [access, project] = await Promise.all([
      chooseModel(context, record, audience.claimOn(this.id)?.access),
      context.ask(projects.at(), 'enter', { id: record.projectId }),
    ])
    const system = systemPrompt(project, await readInstructions({ project, ...context.services }), context.clock.now())
    const caller = { turnId: this.id, project, scope, tell: this.tell, askUser: this.#askUser }
    this.#started = { access, scope, steps: new Steps(this.#parts, caller, this.#meter(access, scope), system) }
    // A title would compete with the reply for tokens or money that the user has limited.
    const frugal = limits.tokens !== undefined || limits.money !== undefined
    this.#wantsTitle = !frugal && store.records.needsTitle(context.id)
  }

  #stopped(reason: StopReason): void {
    if (this.#finished || this.#parts.context.signal.aborted) return
    if (reason === 'interrupted') this.#parts.holdQueue()
    this.#send({ type: 'cancel', reason })
  }

  /** Gives the limits that the prompt came with. */
  #leaveQueue(): Limits | undefined {
    const { context, store, audience, announceHeading } = this.#parts
    const at = context.clock.now()
    this.#startedAt = at
    const {
      prompt: text,
      images,
      files,
      limits,
    } = store.database.transaction(() => {
      const queued = store.queue.take(this.id)
      store.journal.startTurn(this.id, queued, at)
      store.records.touch(context.id, at, titleFromPrompt(queued))
      return queued
    })
    audience.tellWatchers(() => ({
      type: 'started',
      messages: [
        { turnId: this.id, role: 'user', at, text, images, files, status: 'completed' },
        { turnId: this.id, role: 'assistant', at, text: '', parts: [], status: 'running', undone: false },
      ],
    }))
    announceHeading()
    return limits
  }

  #meter(access: ModelAccess, scope: Scope): MeteredModel {
    const model: MeteredModel = new MeteredModel(access, scope, (purpose, usage) => {
      this.#parts.store.journal.addUsage(this.id, purpose, access.model, usage, model.contextWindow)
      if (this.#finished) this.#parts.announceView()
      else this.tell({ type: 'usage', ...usage })
    })
    return model
  }

  readonly #askUser = async (question: Question, signal: AbortSignal): Promise<string[]> => {
    if (!this.#parts.audience.canAnswer(this.id)) throw conversationFault('nobodyThere')
    return this.questions.ask(question, signal)
  }

  get #running(): { steps: Steps; access: ModelAccess; scope: Scope } {
    if (!this.#started) throw new Error('The turn has not started.')
    return this.#started
  }

  #track<Result>(effect: Promise<Result>): Promise<Result> {
    this.#inFlight = effect
    return effect
  }
}
