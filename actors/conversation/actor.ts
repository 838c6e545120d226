import { checkpoints, type UndoReport } from '../../contracts/checkpoint.ts'
import { connections } from '../../contracts/connection.ts'
import { type ConversationView, conversation, conversationFault, type Heading } from '../../contracts/conversation.ts'
import { endingOf } from '../../contracts/ending.ts'
import { type StopReason, stopFault, stopReason } from '../../contracts/supervision.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'
import type { Context } from '../services.ts'
import { Audience } from './audience.ts'
import { Director } from './director.ts'
import type { Parts } from './parts.ts'
import { openStore } from './store/store.ts'
import { compactAll, revert } from './upkeep.ts'

export default defineActor(conversation, (context: Context) => {
  const { id, ask } = context
  const store = openStore(context.services.database(context.signal), id, context.clock)
  const { database, records, queue, transcript } = store
  const keeper = checkpoints.at(records.get(id).projectId)
  const audience = new Audience()
  const announceHeading = (): void => audience.tellWatchers(() => ({ type: 'heading', heading: heading() }))
  const announceView = (): void => audience.tellWatchers(() => ({ type: 'view', view: view() }))
  const parts: Parts = { context, store, audience, announceHeading, announceView, holdQueue }
  const director = new Director(parts)

  // An earlier incarnation died inside a tool, so what changes from now on is not that tool's doing.
  if (transcript.endsInsideTool()) ask(keeper, 'abandon', { conversationId: id }).catch(() => {})

  function heading(): Heading {
    const { waiting } = director
    const place = (turnId: string): number => (waiting.includes(turnId) ? waiting.indexOf(turnId) : waiting.length)
    const queued = queue.list().map((turn) => ({ ...turn, held: !waiting.includes(turn.turnId) }))
    return { ...records.get(id), queue: queued.sort((a, b) => place(a.turnId) - place(b.turnId)) }
  }

  function view(): ConversationView {
    const { turn } = director
    return { ...heading(), messages: transcript.messages(turn?.id), questions: turn?.questions.open ?? [] }
  }

  function lineUp(turnId: string, now: boolean): void {
    const interrupts = now && !director.isIdle
    director.send({ type: now ? 'turn.urgent' : 'turn.ready', turnId })
    if (interrupts) director.cancel()
    announceHeading()
  }

  /** Takes a turn that has not started out of the line. If it was only interrupted, its prompt stays, held. */
  function withdraw(turnId: string, reason: StopReason): void {
    if (reason === 'cancelled') queue.take(turnId)
    director.send({ type: 'turn.withdrawn', turnId })
    audience.release(turnId, endingOf(stopFault(reason)))
    announceHeading()
  }

  function holdQueue(): void {
    for (const turnId of director.waiting) withdraw(turnId, 'interrupted')
  }

  function stop(turnId: string, reason: StopReason): void {
    if (director.turn?.id === turnId) director.turn.cancel(reason)
    else if (queue.has(turnId)) withdraw(turnId, reason)
  }

  async function undoOrRedo(direction: 'undo' | 'redo'): Promise<UndoReport> {
    const report = await director.between('undo', () => revert(parts, direction))
    announceView()
    return report
  }

  return {
    machine: director.machine,
    handlers: {
      enqueue({ turnId, ...prompt }) {
        records.get(id)
        if (queue.has(turnId) || transcript.ending(turnId)) return
        database.durably(() => queue.add(turnId, prompt))
        announceHeading()
      },

      async follow({ turnId, ...claim }, call) {
        const queued = queue.has(turnId)
        if (!queued && director.turn?.id !== turnId) {
          return call.emit({ type: 'done', ...(transcript.ending(turnId) ?? endingOf(stopFault('cancelled'))) })
        }
        const ended = audience.follow(turnId, claim, call)
        if (queued && !call.signal.aborted) lineUp(turnId, claim.now ?? false)
        await Promise.race([ended, whenAborted(call.signal)])
        if (call.signal.aborted && !context.signal.aborted) stop(turnId, stopReason(call.signal))
        await ended
      },

      cancel: ({ turnId }) => (turnId === undefined ? director.cancel() : stop(turnId, 'cancelled')),
      dequeue: ({ turnId }) => withdraw(turnId, 'cancelled'),

      answer({ questionId, answers }) {
        if (!director.turn) throw conversationFault('noSuchQuestion')
        director.turn.questions.answer(questionId, answers)
      },

      heading,
      show: view,

      watch(_, call) {
        call.emit({ type: 'view', view: view() })
        return audience.watch(call)
      },

      async update({ title, connection }) {
        if (connection) await ask(connections.at(), 'resolve', { name: connection })
        if (connection !== undefined) records.setConnection(id, connection)
        if (title !== undefined) records.rename(id, title)
        announceHeading()
        return records.get(id)
      },

      compact: ({ access }, call) =>
        director.between('compact', (signal) => compactAll(parts, access, AbortSignal.any([signal, call.signal]))),
      undo: () => undoOrRedo('undo'),
      redo: () => undoOrRedo('redo'),

      async delete() {
        director.requireIdle()
        records.get(id)
        records.delete(id)
        director.cancel()
        audience.dismissWatchers()
        await ask(keeper, 'forget', { conversationId: id })
      },
    },
  }
})
