import path from 'node:path'
import { createActor, fromCallback, fromPromise, type PromiseActorLogic } from 'xstate'
import { Fault } from '../../contracts/fault.ts'
import { reviewedCheckpoints } from '../../contracts/file-changes.ts'
import { projects } from '../../contracts/project.ts'
import { checkpointsMachine, type Request } from '../../machines/checkpoints.ts'
import { defineActor } from '../../supervisor/actor.ts'
import type { Context } from '../services.ts'
import { toBytePath } from './byte-path.ts'
import { startHeartbeat } from './heartbeat.ts'
import type { Job } from './job.ts'
import { Ledger } from './ledger.ts'
import { limits } from './limits.ts'
import { createPace } from './pace.ts'
import { forget, prune, pruneIfDue } from './prune.ts'
import { plan, restore } from './restoration.ts'
import { diffFiles, listChanges } from './review.ts'
import { Store } from './store.ts'
import { capture, record, recover } from './windows.ts'

export default defineActor(reviewedCheckpoints, ({ id, services, clock, signal, ask }: Context) => {
  const ledger = new Ledger(services.database(signal), id)
  const store = new Store(path.join(services.home, 'checkpoints', id), signal)
  const home = toBytePath(services.home)
  const senders = new Map<number, PromiseWithResolvers<unknown>>()
  let lastTicket = 0

  function jobUntil(stopped: AbortSignal): Job {
    store.refresh()
    return { ledger, store, home, limits, pace: createPace(AbortSignal.any([signal, stopped])) }
  }

  const folder = async (): Promise<string> => (await ask(projects.at(), 'get', { id })).folder

  const effect = <Output, Input>(work: (job: Job, input: Input) => Promise<Output>): PromiseActorLogic<Output, Input> =>
    fromPromise(async ({ input, signal: stopped }) => work(jobUntil(stopped), input))

  const logic = checkpointsMachine.provide({
    actors: {
      recover: effect(recover),
      capture: effect(capture),
      record: effect(record),
      plan: effect(plan),
      restore: effect(restore),
      forget: effect(forget),
      prune: effect<void, undefined>(prune),
      pruneIfDue: effect<void, undefined>(pruneIfDue),
      heartbeat: fromCallback(() => startHeartbeat(clock, beat)),
    },
    actions: {
      answer: (_, { ticket, output }) => {
        senders.get(ticket)?.resolve(output)
        senders.delete(ticket)
      },
      refuse: (_, { ticket, error }) => {
        const sender = senders.get(ticket)
        senders.delete(ticket)
        if (sender) sender.reject(error)
        else throwUnlessFault(error)
      },
    },
  })
  const machine = createActor(logic, { clock })

  function beat(): void {
    try {
      ledger.beat(machine.getSnapshot().context.windows.map(({ windowId }) => windowId))
    } catch (error) {
      throwUnlessFault(error)
    }
  }

  function submit<Output>(request: Request, interest?: AbortSignal): Promise<Output> {
    const ticket = ++lastTicket
    const sender = Promise.withResolvers<unknown>()
    const withdraw = (): void => machine.send({ type: 'withdraw', ticket })
    senders.set(ticket, sender)
    machine.send({ type: 'request', job: { ...request, ticket } })
    if (interest?.aborted) withdraw()
    interest?.addEventListener('abort', withdraw)
    return sender.promise.finally(() => interest?.removeEventListener('abort', withdraw)) as Promise<Output>
  }

  return {
    machine,
    handlers: {
      open: (input, call) => submit({ type: 'open', ...input }, call.signal),
      close: (input) => submit({ type: 'close', ...input }),
      abandon: (input) => submit({ type: 'abandon', ...input }),
      undo: (input) => submit({ type: 'undo', ...input }),
      redo: (input) => submit({ type: 'redo', ...input }),
      forget: (input) => submit({ type: 'forget', ...input }),
      list: async ({ conversationId }, call) => listChanges(jobUntil(call.signal), await folder(), conversationId),
      diff: async (input, call) => diffFiles(jobUntil(call.signal), { ...input, folder: await folder() }),
    },
  }
})

/** A heartbeat or a pruning that the disk refuses loses nothing, and is tried again. A bug crashes the actor. */
function throwUnlessFault(error: unknown): void {
  if (!(error instanceof Fault)) throw error
}
