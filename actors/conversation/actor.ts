import { checkpoints, type UndoReport } from '../../contracts/checkpoint.ts'
import { connections } from '../../contracts/connection.ts'
import { type ConversationView, conversation, conversationFault, type Heading } from '../../contracts/conversation.ts'
import { endingOf } from '../../contracts/ending.ts'
import { projects } from '../../contracts/project.ts'
import { type StopReason, stopFault, stopReason } from '../../contracts/supervision.ts'
import type { ReadPrompt } from '../../contracts/turn.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'
import type { Context } from '../services.ts'
import { Audience } from './audience.ts'
import { Director } from './director.ts'
import { expandSaved } from './expand-saved.ts'
import type { Parts } from './parts.ts'
import { openStore } from './store/store.ts'
import { compactAll, revert } from './upkeep.ts'

export default defineActor(conversation, (context: Context) => {
  const { id, ask } = context
  const audience = new Audience()
  const announceHeading = (): void => audience.tellWatchers(() => ({ type: 'heading', heading: heading() }))
  const announceView = (): void => audience.showWatchers(view)
  const store = openStore(context.services.database(context.signal), id, context.clock, announceHeading)
  const { database, records, queue, transcript, gauge } = store
  const keeper = checkpoints.at(records.get(id).projectId)
  const parts: Parts = { context, store, audience, announceHeading, announceView, holdQueue }
  const director = new Director(parts)

  // An earlier incarnation died inside a tool, so what changes from now on is not that tool's doing.
  if (transcript.endsInsideTool()) ask(keeper, 'abandon', { conversationId: id }).catch(() => {})

  function heading(): Heading {
    const { waiting } = director
    const place = (turnId: string): number => (waiting.includes(turnId) ? waiting.indexOf(turnId) : waiting.length)
    const queued = queue.list().map((turn) => ({ ...turn, held: !waiting.includes(turn.turnId) }))
    return { ...records.get(id), meter: gauge.read(), queue: queued.sort((a, b) => place(a.turnId) - place(b.turnId)) }
  }

  function view(turns?: number): ConversationView {
    const { turn } = director
    return { ...heading(), ...transcript.page(turn?.id, turns), questions: turn?.questions.open ?? [] }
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
      async enqueue({ turnId, replace, expand, files, ...given }) {
        const prompt: ReadPrompt = { ...given, prompt: expand ? expandSaved(database, given.prompt) : given.prompt }
        if (files?.length || prompt.prompt.includes('@')) {
          const project = await ask(projects.at(), 'get', { id: records.get(id).projectId })
          const { attachments } = await import('./attachments.ts')
          prompt.files = await attachments(prompt.prompt, files ?? [], { project, ...context.services })
        }
        const cut =
          replace === undefined ? undefined : (await import('./rewrite.ts')).cutFrom.bind(null, parts, replace)
        records.get(id)
        if (queue.has(turnId) || transcript.ending(turnId)) return
        if (cut) director.requireIdle()
        database.durably(() => {
          cut?.()
          queue.add(turnId, prompt)
        })
        if (cut) announceView()
        else announceHeading()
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
      show: ({ turns }) => view(turns),
      earlier: ({ beforeTurnId, turns }) => transcript.page(director.turn?.id, turns, beforeTurnId),

      watch({ turns }, call) {
        call.emit({ type: 'view', view: view(turns) })
        return audience.watch(call, turns)
      },

      async branch({ turnId }) {
        const { branchAt } = await import('./rewrite.ts')
        if (director.turn?.id === turnId) throw conversationFault('busy')
        return database.transaction(() => branchAt(parts, turnId))
      },

      async update({ title, connection, pinned, archived }) {
        if (connection) await ask(connections.at(), 'resolve', { name: connection })
        if (connection !== undefined) records.setConnection(id, connection)
        if (title !== undefined) records.rename(id, title)
        if (pinned !== undefined) records.mark(id, 'pinned', pinned)
        if (archived !== undefined) records.mark(id, 'archived', archived)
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
        const { artifacts } = await import('../../contracts/artifact.ts')
        const { archive } = await import('../../contracts/archive.ts')
        // The index may be in the middle of a long build, and its next search wipes the text in any case.
        ask(archive.at(), 'tidy', {}).catch(() => {})
        await Promise.all([ask(keeper, 'forget', { conversationId: id }), ask(artifacts.at(), 'sweep', {})])
      },
    },
  }
})
