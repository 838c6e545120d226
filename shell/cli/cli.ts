import { Command, CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings'
import { commandLineFault } from '../../contracts/command-line.ts'
import { toFault } from '../../contracts/fault.ts'
import { stopFault } from '../../contracts/supervision.ts'
import manifest from '../../package.json' with { type: 'json' }
import { addActors } from './commands/actors.ts'
import { addArtifact } from './commands/artifact.ts'
import { addChanges } from './commands/changes.ts'
import { addConnection } from './commands/connection.ts'
import { addConversation } from './commands/conversation.ts'
import { addData } from './commands/data.ts'
import { addProject } from './commands/project.ts'
import { addRun } from './commands/run.ts'
import { addSearch } from './commands/search.ts'
import { addServe } from './commands/serve.ts'
import { addSettings } from './commands/settings.ts'
import { addStatus } from './commands/status.ts'
import { addUsage } from './commands/usage.ts'
import { exitCodes, Session } from './session.ts'
import { err, out, word } from './terminal.ts'

const commands = [
  addServe,
  addRun,
  addConversation,
  addSearch,
  addChanges,
  addArtifact,
  addProject,
  addConnection,
  addSettings,
  addUsage,
  addData,
  addStatus,
  addActors,
]

const environmentHelp = `
Environment:
  TROUPE_HOME             the data folder
  TROUPE_MODEL_URL, TROUPE_MODEL, TROUPE_API_KEY
                          a connection that wins over the default, and is never stored
  TROUPE_MODEL_PROTOCOL   openai-chat (default), openai-responses or anthropic

Exit codes: 0 done, 1 failed, 2 wrong usage or input, 130 interrupted`

export async function main(args: string[]): Promise<never> {
  const session = new Session()
  const program = new Command('troupe')
    .description('Agents that do real work in your folders. Without a command, it opens the app.')
    .version(manifest.version, '--version')
    .showHelpAfterError('(add --help for the usage)')
    .addHelpText('after', environmentHelp)
    .exitOverride()
  for (const add of commands) add(program, session)
  for (const group of program.commands) group.hook('preSubcommand', refuseUnknownCommand)

  try {
    await program.parseAsync(args.length > 0 ? args : ['open'], { from: 'user' })
  } catch (error) {
    session.exitCode = await report(error)
  }
  await session.end()
  await out.flushed()
  if (out.failure) session.exitCode = await report(commandLineFault('outputFailed', { reason: out.failure }))
  await err.flushed()
  process.exit(session.exitCode)
}

/** A mistyped command would otherwise be taken for an argument of its group's default one. */
function refuseUnknownCommand(group: CommandUnknownOpts, chosen: CommandUnknownOpts): void {
  const [typed] = group.args
  if (typed && !typed.startsWith('-') && typed !== chosen.name() && typed !== 'help')
    group.error(`error: unknown command '${typed}'`)
}

async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.done : exitCodes.usage
  const fault = toFault(error)
  err.line(await word(fault), 'red')
  if (stopFault.is(fault, 'cancelled')) return exitCodes.interrupted
  return fault.badInput ? exitCodes.usage : exitCodes.failed
}
