import { type Command, Option } from '@commander-js/extra-typings'
import { commandLineFault } from '../../../contracts/command-line.ts'
import {
  type Connection,
  connectionFault,
  connectionProtocols,
  type ListedModel,
} from '../../../contracts/connection.ts'
import { type ModelAccess, type Prices, reasoningEfforts } from '../../../contracts/model.ts'
import { answer } from '../answer.ts'
import { amount, count, jsonOption } from '../arguments.ts'
import { accessFromEnvironment } from '../environment.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

const which = 'by default the one in the environment, or else the default'

const loadPresets = () => import('../connection-presets.ts')

export function addConnection(program: Command, session: Session): void {
  const { call } = session
  const connection = program.command('connection').description('connect models, and test them')

  connection
    .command('list', { isDefault: true })
    .description('list the saved connections')
    .addOption(jsonOption())
    .action(async (options) => answer(options, await call('connection.list', {}), describe))

  connection
    .command('add')
    .description('save a connection, or replace the one of that name; on a terminal it asks for the key')
    .argument('<name>')
    .option('--preset <preset>', 'a known provider: it chooses a model, and saves only after a test')
    .option('--url <url>', 'such as https://api.openai.com/v1 or http://localhost:11434/v1')
    .option('--model <model>', "the model's id")
    .addOption(
      new Option('--protocol <protocol>', 'what the server speaks; default openai-chat').choices(connectionProtocols),
    )
    .option('--key-stdin', 'read the key from stdin')
    .addOption(new Option('--key-env <variable>', 'read the key from this variable').conflicts('keyStdin'))
    .addOption(new Option('--keyless', 'use no key, and drop the saved one').conflicts(['keyStdin', 'keyEnv']))
    .option('--context-window <tokens>', 'how much the model can take', count)
    .option('--max-output-tokens <tokens>', 'the longest reply', count)
    .addOption(new Option('--reasoning-effort <effort>', 'how hard the model thinks').choices(reasoningEfforts))
    .option('--image-price <usd>', 'for one image', amount)
    .option('--input-price <usd>', 'for a million tokens', amount)
    .option('--output-price <usd>', 'for a million tokens', amount)
    .option('--cache-read-price <usd>', 'for a million tokens', amount)
    .option('--cache-write-price <usd>', 'for a million tokens', amount)
    .option('--default', 'make it the default')
    .addOption(jsonOption())
    .action(async (name, options) => {
      const { preset, model, contextWindow, maxOutputTokens, reasoningEffort, imagePrice } = options
      const { inputPrice: input, outputPrice: output, cacheReadPrice: cacheRead, cacheWritePrice: cacheWrite } = options
      const prices = wholePrices({ input, output, cacheRead, cacheWrite })
      const known = preset === undefined ? undefined : (await loadPresets()).addressOf(preset, options)
      const [url, protocol] = [known?.url ?? options.url, options.protocol ?? known?.protocol ?? 'openai-chat']
      if (!url || !(known || model)) throw connectionFault('incomplete')
      const key = await keyFrom({ ...options, local: known?.local }, session)
      const settings = { url, protocol, contextWindow, maxOutputTokens, reasoningEffort, prices, imagePrice }
      const saving = { name, ...settings, key, makeDefault: options.default }
      const saved = await (model && !known
        ? call('connection.save', { ...saving, model })
        : call('connection.setUp', { ...saving, model, preset }))
      await answer(options, saved, () => describe([saved]))
    })

  connection
    .command('presets')
    .description('list the providers that "add --preset" knows')
    .addOption(jsonOption())
    .action(async (options) => (await loadPresets()).showPresets(options))

  connection
    .command('discover')
    .description('look for keys in the environment, and for a running Ollama or LM Studio')
    .addOption(jsonOption())
    .action(async (options) => (await loadPresets()).showOffers(options))

  connection
    .command('test')
    .description('make a real, tiny call')
    .argument('[name]', which)
    .addOption(jsonOption())
    .action(async (name, options) =>
      answer(options, await call('connection.test', chosen(name)), ({ model, url, durationMs }) =>
        out.line(`${model} at ${url} answered in ${Math.round(durationMs)} ms.`, 'green'),
      ),
    )

  connection
    .command('models')
    .description('list the models that the provider offers')
    .argument('[name]', which)
    .addOption(jsonOption())
    .action(async (name, options) => answer(options, await call('connection.models', chosen(name)), describeModels))

  connection
    .command('use')
    .description('make a connection the default')
    .argument('<name>')
    .addOption(jsonOption())
    .action(async (name, options) => answer(options, await call('connection.setDefault', { name })))

  connection
    .command('remove')
    .description('remove a connection and its key')
    .argument('<name>')
    .addOption(jsonOption())
    .action(async (name, options) => answer(options, await call('connection.remove', { name })))
}

function chosen(name: string | undefined): { name?: string; access?: ModelAccess | undefined } {
  return name === undefined ? { access: accessFromEnvironment() } : { name }
}

function wholePrices({ input, output, ...cache }: Partial<Prices>): Prices | undefined {
  if (input !== undefined && output !== undefined) return { input, output, ...cache }
  if ((input ?? output ?? cache.cacheRead ?? cache.cacheWrite) !== undefined) throw commandLineFault('bothPrices')
  return undefined
}

/** A key is never an argument, which the shell's history and other programs could read. */
async function keyFrom(
  { keyStdin, keyEnv, keyless, local }: { keyStdin?: true; keyEnv?: string; keyless?: true; local?: boolean },
  session: Session,
): Promise<string | null | undefined> {
  if (keyless) return null
  if (keyStdin) {
    const key = await (await import('../input.ts')).readStdin()
    if (!key) throw commandLineFault('emptyKey')
    return key
  }
  if (keyEnv !== undefined) {
    if (!process.env[keyEnv]) throw commandLineFault('emptyVariable', { name: keyEnv })
    return process.env[keyEnv]
  }
  if (local || !process.stdin.isTTY) return undefined
  const { askSecret } = await import('../prompts.ts')
  return (
    (await askSecret('API key (Enter if none is needed, or to keep the saved one): ', session.interrupted)) || undefined
  )
}

function describe(connections: Connection[]): void {
  if (connections.length === 0) return out.line('No connection yet. See "troupe connection add --help".')
  const rows = connections.map(({ isDefault, name, model, protocol, hasKey, url }) => [
    isDefault ? `${name} (default)` : name,
    model,
    protocol,
    hasKey ? 'saved' : 'none',
    url,
  ])
  out.table(['NAME', 'MODEL', 'PROTOCOL', 'KEY', 'URL'], rows)
}

function describeModels(models: ListedModel[]): void {
  const rows = models.map(({ id, contextWindow, prices }) => [
    id,
    contextWindow ?? '',
    prices?.input ?? '',
    prices?.output ?? '',
  ])
  out.table(['MODEL', 'CONTEXT', '$/M IN', '$/M OUT'], rows)
}
