import type { Ask, AskOptions } from '../../../contracts/actor.ts'
import { type Claim, conversation, conversationFault, conversations } from '../../../contracts/conversation.ts'
import { endingOf } from '../../../contracts/ending.ts'
import { toFault } from '../../../contracts/fault.ts'
import { newId } from '../../../contracts/id.ts'
import { projects } from '../../../contracts/project.ts'
import type { Accepted, Following, RunEvent, RunRequest, runProcedures } from '../../../contracts/run.ts'
import { stopFault, supervisorFault } from '../../../contracts/supervision.ts'
import type { TurnEvent } from '../../../contracts/turn.ts'
import type { Answers } from './types.ts'

/**
 * Every turn is followed from here, the root's thread. So what its caller brought outlives a crash of the
 * conversation's thread, without ever being stored. `detach` is given the turns that go on without a caller.
 */
export function runAnswers(ask: Ask, detach: (work: Promise<void>) => void): Answers<typeof runProcedures> {
  /** One entry for each stream whose turn is running or queued. */
  const followed = new Set<Accepted>()

  async function accept(request: RunRequest): Promise<Accepted> {
    const { prompt, images, files, limits, replace, expand, connection } = request
    const { conversationId, folder } = await conversationFor(request)
    const address = conversation.at(conversationId)
    const turnId = newId()
    if (request.conversationId && connection) await ask(address, 'update', { connection })
    try {
      await despiteCrashes(() => ask(address, 'enqueue', { turnId, prompt, images, files, limits, replace, expand }))
    } catch (error) {
      // A refused first prompt leaves no empty conversation behind.
      if (!request.conversationId) await ask(address, 'delete', {}).catch(() => {})
      throw error
    }
    return { type: 'accepted', conversationId, turnId, folder }
  }

  async function conversationFor(request: RunRequest): Promise<{ conversationId: string; folder?: string }> {
    const { conversationId, projectId, cwd, connection } = request
    if (conversationId) return { conversationId }
    const project = projectId
      ? await ask(projects.at(), 'get', { id: projectId })
      : await ask(projects.at(), 'open', { folder: cwd })
    const { id } = await ask(conversations.at(), 'create', { projectId: project.id, connection })
    return { conversationId: id, folder: project.folder }
  }

  /** Always ends the stream with one `done`. */
  async function follow(
    { conversationId, turnId }: Accepted,
    { access, attended, now }: Claim,
    { onEvents, signal }: AskOptions<TurnEvent> = {},
  ): Promise<void> {
    let done = false
    const relay = (events: TurnEvent[]): void | Promise<void> => {
      if (done) return
      done = events.at(-1)?.type === 'done'
      return onEvents?.(events)
    }
    const claim = { turnId, access, attended, now }
    try {
      await despiteCrashes(() =>
        ask(conversation.at(conversationId), 'follow', claim, { onEvents: onEvents && relay, signal }),
      )
    } catch (error) {
      const fault = supervisorFault.is(error, 'crashed', 'shuttingDown') ? stopFault('interrupted') : toFault(error)
      await relay([{ type: 'done', ...endingOf(fault) }])
    }
  }

  async function stream(accepted: Accepted, following: Following, options: AskOptions<RunEvent>): Promise<void> {
    const forget = (): boolean => followed.delete(accepted)
    followed.add(accepted)
    try {
      await options.onEvents?.([accepted])
    } catch (error) {
      forget()
      throw error
    }
    if (following.detached) detach(follow(accepted, following).finally(forget))
    else await follow(accepted, following, options).finally(forget)
  }

  return {
    run: async (request, options) => stream(await accept(request), request, options),
    'conversation.working': () => [...new Set([...followed].map(({ conversationId }) => conversationId))],
    async resume({ conversationId, turnId, ...following }, options) {
      const { queue } = await ask(conversation.at(conversationId), 'heading', {})
      if (!queue.some((turn) => turn.turnId === turnId)) throw conversationFault('notQueued', { turnId })
      await stream({ type: 'accepted', conversationId, turnId }, following, options)
    },
  }
}

/** For a message that is safe to send again. It ends because an actor that keeps crashing is parked. */
async function despiteCrashes(send: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await send()
    } catch (error) {
      if (!supervisorFault.is(error, 'crashed')) throw error
    }
  }
}
