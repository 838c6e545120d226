import path from 'node:path'
import { type Command, Option } from '@commander-js/extra-typings'
import { commandLineFault } from '../../../contracts/command-line.ts'
import type { RunRequest } from '../../../contracts/run.ts'
import { amount, count, duration, id, jsonOption } from '../arguments.ts'
import { accessFromEnvironment } from '../environment.ts'
import { followTurn, isAttended } from '../follow-turn.ts'
import type { Session } from '../session.ts'
import { TextCommand } from '../text-command.ts'

const gather = (file: string, files: string[] = []): string[] => [...files, file]

export function addRun(program: Command, session: Session): void {
  const run = new TextCommand('run').copyInheritedSettings(program)
  program.addCommand(run)
  run
    .description('take one turn, with the current folder as the project')
    .argument(
      '[prompt...]',
      'what to do; @PATH attaches a project file, /NAME is a saved prompt, and "-", alone or last, is stdin',
    )
    .option('--cwd <folder>', 'the project of a new conversation')
    .option('--conversation <id>', 'go on with this conversation; if it is working, the prompt is queued', id)
    .addOption(new Option('-c, --continue', "go on with this folder's latest conversation").conflicts('conversation'))
    .option('--now', 'stop what the conversation is doing, and go first')
    .option('--connection <name>', 'use this saved connection, from now on')
    .addOption(new Option('--runtime <name>', 'the agent runtime').choices(['model'] as const))
    .option('--image <file>', 'attach an image; may be repeated', gather)
    .option('--file <file>', 'attach a text file; may be repeated', gather)
    .option('--max-model-calls <n>', 'default 500', count)
    .option('--max-tool-calls <n>', 'default 5000', count)
    .option('--max-tokens <n>', 'input and output, over all calls', count)
    .option('--max-cost <usd>', "needs the connection's prices", amount)
    .option('--timeout <time>', 'such as 90s or 15m; default 2h', duration)
    .addOption(jsonOption())
    .action(async (words, options) => {
      if (words.length === 0 && !options.image && !options.file) run.error("error: missing required argument 'prompt'")
      const { maxModelCalls: modelCalls, maxToolCalls: toolCalls, maxTokens: tokens, maxCost: money } = options
      const limits = Object.entries({ modelCalls, toolCalls, tokens, money, timeMs: options.timeout })
      const cwd = path.resolve(options.cwd ?? '.')
      const request: RunRequest = {
        prompt: await promptOf(words),
        images: options.image && (await import('../input.ts')).readImages(options.image),
        files: options.file && (await import('../input.ts')).readFiles(options.file),
        expand: words[0] !== '-',
        limits: Object.fromEntries(limits.filter(([, limit]) => limit !== undefined)),
        cwd,
        conversationId: options.continue ? await latestConversation(session, cwd) : options.conversation,
        connection: options.connection,
        access: accessFromEnvironment(),
        attended: isAttended(options.json),
        now: options.now,
      }
      await followTurn(session, (stream) => session.call('run', request, stream), { json: options.json, cwd })
    })
}

export async function promptOf(words: string[]): Promise<string> {
  if (words.at(-1) !== '-') return words.join(' ')
  const piped = await (await import('../input.ts')).readStdin()
  return words.length === 1 ? piped : `${words.slice(0, -1).join(' ')}\n\n${piped}`
}

async function latestConversation({ call }: Session, folder: string): Promise<string> {
  const project = await call('project.open', { folder })
  const pinnedFirst = await call('conversation.list', { projectId: project.id })
  const [latest] = pinnedFirst.toSorted((one, other) => other.updatedAt - one.updatedAt)
  if (!latest) throw commandLineFault('nothingToContinue')
  return latest.id
}
