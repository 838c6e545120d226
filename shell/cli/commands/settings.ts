import type { Command } from '@commander-js/extra-typings'
import type { Settings } from '../../../contracts/settings.ts'
import { answer } from '../answer.ts'
import { amount, count, duration, jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { clip, out } from '../terminal.ts'

/** Each limit, by its name on the command line. */
const limitNames = {
  'model-calls': 'modelCalls',
  'tool-calls': 'toolCalls',
  time: 'timeMs',
  tokens: 'tokens',
  cost: 'money',
} as const

export function addSettings(program: Command, session: Session): void {
  addLimits(program.command('limits').description('show and set what each turn may use'), session)
  addPrompts(program.command('prompt').description('keep prompts that are typed as /NAME in the app'), session)
}

function addLimits(limits: Command, { call }: Session): void {
  async function show(options: { json?: true }, { limits: own }: Settings): Promise<void> {
    const builtIn = await call('settings.builtInLimits', {})
    const rows = Object.entries(limitNames).map(([label, name]) => {
      const text = (value?: number): string =>
        value === undefined ? 'none' : name === 'timeMs' ? `${value / 60_000}m` : `${value}`
      return [label, text(own[name] ?? builtIn[name]), text(builtIn[name])]
    })
    await answer(options, { limits: own, builtIn }, () => out.table(['LIMIT', 'EACH TURN', 'BUILT IN'], rows))
  }

  limits
    .command('show', { isDefault: true })
    .description('show the limits, and the built-in ones (the default)')
    .addOption(jsonOption())
    .action(async (options) => show(options, await call('settings.get', {})))

  limits
    .command('set')
    .description('change some limits, and keep the others')
    .option('--model-calls <n>', 'calls to the model', count)
    .option('--tool-calls <n>', 'calls to tools', count)
    .option('--time <time>', 'such as 90s or 15m', duration)
    .option('--tokens <n>', 'input and output, over all calls', count)
    .option('--cost <usd>', "needs the connection's prices", amount)
    .addOption(jsonOption())
    .action(async (options, command) => {
      const { modelCalls, toolCalls, time: timeMs, tokens, cost: money } = options
      const given = Object.entries({ modelCalls, toolCalls, timeMs, tokens, money }).filter(
        ([, limit]) => limit !== undefined,
      )
      if (given.length === 0) command.error('error: give at least one limit')
      await show(options, await call('settings.setLimits', { set: Object.fromEntries(given) }))
    })

  limits
    .command('reset')
    .description('go back to the built-in limits')
    .addArgument(limits.createArgument('[limit...]', 'only these').choices(Object.keys(limitNames)))
    .addOption(jsonOption())
    .action(async (labels, options) => {
      const reset = labels.map((label) => limitNames[label as keyof typeof limitNames])
      await show(
        options,
        await (reset.length ? call('settings.setLimits', { reset }) : call('settings.update', { limits: {} })),
      )
    })
}

function addPrompts(prompts: Command, { call }: Session): void {
  const bare = (name: string): string => name.replace(/^\//, '')

  prompts
    .command('list', { isDefault: true })
    .description('list the saved prompts (the default)')
    .addOption(jsonOption())
    .action(async (options) =>
      answer(options, (await call('settings.get', {})).prompts, (all) => {
        if (all.length === 0) return out.line('No prompt is saved; see "troupe prompt add --help".')
        out.table(
          ['NAME', 'TEXT'],
          all.map(({ name, text }) => [`/${name}`, clip(text, 70)]),
        )
      }),
    )

  prompts
    .command('add')
    .description('save a prompt')
    .argument('<name>', 'letters, digits, "-" and "_"', bare)
    .argument('<text...>', '"-" stands for stdin')
    .option('--replace', 'replace the prompt of this name')
    .addOption(jsonOption())
    .action(async (name, words, options) => {
      const text = words.join(' ') === '-' ? await (await import('../input.ts')).readStdin() : words.join(' ')
      const saved = options.replace ? (await call('settings.get', {})).prompts : []
      const replaces = saved.find((prompt) => prompt.name.toLowerCase() === name.toLowerCase())
      await call('settings.savePrompt', { prompt: { name, text }, replaces })
      await answer(options, { name, text })
    })

  prompts
    .command('remove')
    .description('remove a saved prompt')
    .argument('<name>', 'its name', bare)
    .addOption(jsonOption())
    .action(async (name, options) => {
      await call('settings.removePrompt', { name })
      await answer(options, null)
    })
}
