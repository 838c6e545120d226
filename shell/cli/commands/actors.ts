import type { Command } from '@commander-js/extra-typings'
import { answer } from '../answer.ts'
import { jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'

const inspecting = () => import('./actors-actions.ts')

export function addActors(program: Command, session: Session): void {
  const { call } = session
  const actors = program.command('actors').description('inspect the running actors, and cancel, crash or restart them')

  actors
    .command('list', { isDefault: true })
    .description('draw the actors that are awake, by thread')
    .option('--watch', 'keep drawing; with --json, print each batch of changes')
    .addOption(jsonOption())
    .action(async (options) => (await inspecting()).showActors(session, options))

  actors
    .command('trace')
    .description('show the latest transitions')
    .argument('[address]', 'of this actor only')
    .addOption(jsonOption())
    .action(async (address, options) =>
      answer(options, await call('actors.trace', { address }), (await inspecting()).describeTrace),
    )

  actors
    .command('chart')
    .description('print the statechart of a kind of actor, as Mermaid')
    .argument('<kind>')
    .addOption(jsonOption())
    .action(async (kind, options) => (await inspecting()).showChart(kind, options))

  actors
    .command('export')
    .description('print the trace, redacted, for "troupe replay"')
    .argument('[address]', 'of this actor only')
    .option('-o, --output <file>', 'write it to a new file')
    .addOption(jsonOption())
    .action(async (address, options) =>
      (await inspecting()).saveTrace(await call('actors.export', { address }), options),
    )

  actors
    .command('cancel')
    .description('cancel the work that an actor has in progress')
    .argument('<address>')
    .addOption(jsonOption())
    .action(async (address, options) => answer(options, await call('actors.cancel', { address })))

  actors
    .command('kill')
    .description('crash an actor, and let the supervisor respond')
    .argument('<address>')
    .option('--thread', 'crash the whole thread under it')
    .addOption(jsonOption())
    .action(async (address, { thread, ...options }) => answer(options, await call('actors.kill', { address, thread })))

  actors
    .command('restart')
    .description('start an actor afresh, also one that was parked as failed')
    .argument('<address>')
    .addOption(jsonOption())
    .action(async (address, options) => answer(options, await call('actors.restart', { address })))

  program
    .command('replay')
    .description("run an exported trace against today's machines, and name the first divergence")
    .argument('<file>', 'from "troupe actors export"')
    .option('--save-test <file>', 'also write the trace to a new file, as a scripted test')
    .addOption(jsonOption())
    .action(async (file, options) => (await import('./replay-action.ts')).replayFile(session, file, options))
}
