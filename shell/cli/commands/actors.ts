import type { Command } from '@commander-js/extra-typings'
import type { ActorStatus, Transition } from '../../../contracts/supervision.ts'
import { answer } from '../answer.ts'
import { jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

export function addActors(program: Command, { call }: Session): void {
  const actors = program.command('actors').description('inspect the running actors, and crash or restart them')

  actors
    .command('list', { isDefault: true })
    .description('list the actors that are awake, by thread')
    .addOption(jsonOption())
    .action(async (options) => answer(options, await call('actors.list', {}), describeActors))

  actors
    .command('trace')
    .description('show the latest transitions')
    .argument('[address]', 'of this actor only')
    .addOption(jsonOption())
    .action(async (address, options) => answer(options, await call('actors.trace', { address }), describeTrace))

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
}

function describeActors(actors: ActorStatus[]): void {
  if (actors.length === 0) return out.line('No actor is awake.')
  const rows = actors
    .toSorted((a, b) => (a.thread ?? 0) - (b.thread ?? 0))
    .map(({ thread, address, state, mailbox, restarts, spent, processes, error }) => [
      thread ?? '-',
      address,
      state === 'failed' ? `failed: ${error}` : state,
      mailbox,
      restarts,
      Object.entries(spent)
        .map(([resource, amount]) => `${resource} ${Number(amount.toFixed(4))}`)
        .join(', '),
      processes.join(' '),
    ])
  out.table(['THREAD', 'ADDRESS', 'STATE', 'MAILBOX', 'RESTARTS', 'SPENT', 'PROCESSES'], rows)
}

function describeTrace(trace: Transition[]): void {
  const rows = trace.map(({ at, address, event, to }) => [new Date(at).toISOString().slice(11, 23), address, event, to])
  out.table(['UTC', 'ADDRESS', 'EVENT', 'STATE'], rows)
}
