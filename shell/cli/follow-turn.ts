import fs from 'node:fs'
import type { AskOptions } from '../../contracts/actor.ts'
import { endingOf } from '../../contracts/ending.ts'
import { toFault } from '../../contracts/fault.ts'
import type { Accepted, RunEvent } from '../../contracts/run.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { ownerFault } from '../../contracts/system.ts'
import type { Ending, OpenQuestion } from '../../contracts/turn.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'
import { exitCodes, type Session } from './session.ts'
import { err, out } from './terminal.ts'
import { TurnPrinter } from './turn-printer.ts'

/** Whether a person is at a terminal, where a question can be put to them. */
export const isAttended = (json: boolean | undefined): boolean =>
  Boolean(!json && process.stderr.isTTY && process.stdin.isTTY)

/** Runs a turn and prints it. Ctrl-C cancels it, and the output still ends with how it ended. */
export async function followTurn(
  session: Session,
  start: (options: AskOptions<RunEvent>) => Promise<void>,
  { json, cwd }: { json?: boolean | undefined; cwd?: string },
): Promise<void> {
  const printer = new TurnPrinter()
  const waiting = new AbortController()
  const asking = new Map<string, AbortController>()
  let accepted: Accepted | undefined
  let ending: Ending | undefined
  let answering = Promise.resolve()

  // Until the prompt is accepted there may be no turn to name, so the call itself is abandoned.
  void whenAborted(session.interrupted).then(async () => {
    if (!accepted) return waiting.abort()
    const { conversationId, turnId } = accepted
    await session.link.call('conversation.cancel', { conversationId, turnId }).catch(() => waiting.abort())
  })

  async function answer(conversationId: string, question: OpenQuestion, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return
    const answers = await (await import('./prompts.ts')).askQuestion(question, signal)
    await session.call('conversation.answer', { conversationId, questionId: question.id, answers })
  }

  function react(event: RunEvent): void {
    if (event.type === 'accepted') accepted = event
    if (event.type === 'accepted' && !json) noteOtherFolder(event, cwd)
    if (event.type === 'done') ending = event
    if (event.type === 'question_closed') asking.get(event.id)?.abort()
    if (event.type === 'question' && isAttended(json) && accepted) {
      const { conversationId } = accepted
      const closed = new AbortController()
      const signal = AbortSignal.any([closed.signal, session.interrupted])
      asking.set(event.id, closed)
      answering = answering.then(() => answer(conversationId, event, signal)).catch(() => {})
    }
  }

  async function onEvents(events: RunEvent[]): Promise<void> {
    if (json) out.write(events.map((event) => `${JSON.stringify(event)}\n`).join(''))
    for (const event of events) {
      if (!json) await printer.print(event)
      react(event)
    }
    await out.flushed()
  }

  try {
    await start({ onEvents, signal: waiting.signal })
  } catch (error) {
    if (!accepted) throw error
    const lost = ownerFault.is(error, 'lost')
    if (!ending) await onEvents([{ type: 'done', ...endingOf(lost ? stopFault('interrupted') : toFault(error)) }])
  }
  for (const closed of asking.values()) closed.abort()
  if (ending?.status !== 'completed')
    session.exitCode = session.interrupted.aborted ? exitCodes.interrupted : exitCodes.failed
}

function noteOtherFolder({ folder }: Accepted, cwd = '.'): void {
  if (folder === undefined || folder === fs.realpathSync.native(cwd)) return
  err.line(`Working in ${folder}. To make ${cwd} a project, run "troupe project add" there.`, 'dim')
}
