import type { Command } from '@commander-js/extra-typings'
import { commandLineFault } from '../../../contracts/command-line.ts'
import { type ChatMessage, conversationFault } from '../../../contracts/conversation.ts'
import { answer } from '../answer.ts'
import { count, id, jsonOption } from '../arguments.ts'
import { describeConversation, describeConversations, describeUndo } from '../conversation-printer.ts'
import { accessFromEnvironment } from '../environment.ts'
import { followTurn, isAttended } from '../follow-turn.ts'
import { exitCodes, type Session } from '../session.ts'
import { err, out } from '../terminal.ts'
import { TextCommand } from '../text-command.ts'
import { findProject } from './project.ts'
import { promptOf } from './run.ts'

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
    .description('list conversations, the pinned and then the latest first')
    .option('--project <project>', 'of this project only: its id, name or folder')
    .option('--archived', 'the archived ones, instead of the others')
    .option('--limit <n>', 'default 200', count)
    .addOption(jsonOption())
    .action(async ({ project, limit, archived, ...options }) => {
      const projectId = project && (await findProject(session, project)).id
      await answer(options, await call('conversation.list', { projectId, limit, archived }), describeConversations)
    })

  onOne('show', 'show its messages, its queue and any open question')
    .option('--last <n>', 'only the last so many turns', count)
    .action(async (conversationId, { last: turns, ...options }) =>
      answer(options, await call('conversation.show', { conversationId, turns }), describeConversation),
    )

  onOne('retry', 'send its last prompt again, in place of that turn')
    .option('--connection <name>', 'use this saved connection, from now on')
    .action(async (conversationId, options) =>
      resend(session, conversationId, await findPrompt(session, conversationId), options),
    )

  const edit = new TextCommand('edit').copyInheritedSettings(conversation)
  conversation.addCommand(edit)
  edit
    .description('send a new prompt in place of a turn and all after it, which are archived')
    .argument('<id>', "the conversation's id", id)
    .argument('<turn>', 'as "show" lists it')
    .argument('<prompt...>', 'as for "troupe run"; the turn\'s images and files stay')
    .addOption(jsonOption())
    .action(async (conversationId, turnId, words, { json }) => {
      const edited = { ...(await findPrompt(session, conversationId, turnId)), text: await promptOf(words) }
      await resend(session, conversationId, edited, { json, expand: words[0] !== '-' })
    })

  onOne('branch', 'copy its history into a new conversation')
    .argument('[turn]', 'the last turn to copy, as "show" lists it')
    .action(async (conversationId, given, options) => {
      const turnId = given ?? (await findPrompt(session, conversationId)).turnId
      const branch = await call('conversation.branch', { conversationId, turnId })
      await answer(options, branch, () => describeConversations([branch]))
    })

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
      const [question] = (await call('conversation.show', { conversationId, turns: 1 })).questions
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
      const { queue } = await call('conversation.show', { conversationId, turns: 1 })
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

  onOne('set', 'change its title or its connection; pin or archive it')
    .option('--title <title>', 'its title')
    .option('--connection <name>', 'use this saved connection')
    .option('--no-connection', 'go back to the default')
    .option('--pin', 'list it first')
    .option('--no-pin', 'list it by its last use')
    .option('--archive', 'move it to the archive')
    .option('--no-archive', 'bring it back')
    .action(async (conversationId, { title, connection, pin, archive, ...options }) => {
      const changed = await call('conversation.update', {
        conversationId,
        title,
        pinned: pin,
        archived: archive,
        connection: connection === false ? null : connection,
      })
      await answer(options, changed, () => describeConversations([changed]))
    })

  onOne('delete', 'delete it and its checkpoints; the files of its project stay').action(
    async (conversationId, options) => answer(options, await call('conversation.delete', { conversationId })),
  )
}

/** The prompt of this turn, or of the last. */
async function findPrompt({ call }: Session, conversationId: string, turnId?: string): Promise<ChatMessage> {
  const { messages } = await call('conversation.show', { conversationId, turns: turnId ? undefined : 1 })
  const prompt = messages.find((message) => !turnId || message.turnId === turnId)
  if (!prompt) throw turnId ? conversationFault('noSuchTurn', { turnId }) : conversationFault('noTurn')
  return prompt
}

function resend(
  session: Session,
  conversationId: string,
  { turnId: replace, text: prompt, images, files }: ChatMessage,
  { json, ...choices }: { json?: boolean | undefined; connection?: string; expand?: boolean },
): Promise<void> {
  const claim = { access: accessFromEnvironment(), attended: isAttended(json) }
  const request = { conversationId, replace, prompt, images, files, ...choices, ...claim }
  return followTurn(session, (stream) => session.call('run', request, stream), { json })
}
