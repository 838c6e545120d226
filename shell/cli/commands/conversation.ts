import type { Command } from '@commander-js/extra-typings'
import { commandLineFault } from '../../../contracts/command-line.ts'
import { answer } from '../answer.ts'
import { count, id, jsonOption } from '../arguments.ts'
import { describeConversation, describeConversations, describeUndo } from '../conversation-printer.ts'
import { accessFromEnvironment } from '../environment.ts'
import { followTurn, isAttended } from '../follow-turn.ts'
import { exitCodes, type Session } from '../session.ts'
import { err, out } from '../terminal.ts'
import { findProject } from './project.ts'

export function addConversation(program: Command, session: Session): void {
  const { call } = session
  const conversation = program.command('conversation').description('read, steer and undo conversations')
  const onOne = (name: string, description: string): Command<[string], { json?: true }> =>
    conversation
      .command(name)
      .description(description)
      .argument('<id>', "the conversation's id", id)
      .addOption(jsonOption())

  conversation
    .command('list', { isDefault: true })
    .description('list conversations, the latest first')
    .option('--project <project>', 'of this project only: its id, name or folder')
    .option('--limit <n>', 'default 200', count)
    .addOption(jsonOption())
    .action(async ({ project, limit, ...options }) => {
      const projectId = project && (await findProject(session, project)).id
      await answer(options, await call('conversation.list', { projectId, limit }), describeConversations)
    })

  onOne('show', 'show its messages, its queue and any open question').action(async (conversationId, options) =>
    answer(options, await call('conversation.show', { conversationId }), describeConversation),
  )

  for (const [name, description] of [
    ['undo', 'take back the file changes of the last turn that made any'],
    ['redo', 'take back the last undo'],
  ] as const) {
    onOne(name, description).action(async (conversationId, options) =>
      answer(options, await call(`conversation.${name}`, { conversationId }), describeUndo),
    )
  }

  onOne('cancel', 'stop what it is doing').action(async (conversationId, options) =>
    answer(options, await call('conversation.cancel', { conversationId })),
  )

  onOne('answer', 'answer its open question')
    .argument('<answers...>', 'options that it offers, or your own words')
    .action(async (conversationId, answers, options) => {
      const [question] = (await call('conversation.show', { conversationId })).questions
      if (!question) throw commandLineFault('noQuestion')
      await answer(options, await call('conversation.answer', { conversationId, questionId: question.id, answers }))
    })

  onOne('dequeue', 'remove a prompt from its queue')
    .argument('<turn>', 'as "show" lists it')
    .action(async (conversationId, turnId, options) =>
      answer(options, await call('conversation.dequeue', { conversationId, turnId })),
    )

  onOne('resume', 'let the held prompts of its queue run')
    .argument('[turn]', 'only this one, as "show" lists it')
    .option('--now', 'stop the running turn, and put this one first')
    .action(async (conversationId, only, { now, json }) => {
      const { queue } = await call('conversation.show', { conversationId })
      const turnIds = only ? [only] : queue.filter(({ held }) => held).map(({ turnId }) => turnId)
      if (turnIds.length === 0) err.line('No prompt is held.')
      const claim = { conversationId, now, access: accessFromEnvironment(), attended: isAttended(json) }
      for (const turnId of turnIds) {
        await followTurn(session, (stream) => call('resume', { ...claim, turnId }, stream), { json })
        if (session.exitCode !== exitCodes.done) break
      }
    })

  onOne('compact', 'have the model summarise it, to free its context').action(async (conversationId, options) => {
    const sizes = await call('conversation.compact', { conversationId, access: accessFromEnvironment() })
    await answer(options, sizes, () => out.line(`About ${sizes.tokensBefore} tokens became ${sizes.tokensAfter}.`))
  })

  onOne('set', 'change its title or its connection')
    .option('--title <title>', 'its title')
    .option('--connection <name>', 'use this saved connection')
    .option('--no-connection', 'go back to the default')
    .action(async (conversationId, { title, connection, ...options }) => {
      const changed = await call('conversation.update', {
        conversationId,
        title,
        connection: connection === false ? null : connection,
      })
      await answer(options, changed, () => describeConversations([changed]))
    })

  onOne('delete', 'delete it and its checkpoints; the files of its project stay').action(
    async (conversationId, options) => answer(options, await call('conversation.delete', { conversationId })),
  )
}
