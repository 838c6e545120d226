import type { inspectorProcedures } from '../../../contracts/api/inspector.ts'
import type { Supervisor } from '../../../supervisor/supervisor.ts'
import type { Answers } from './types.ts'

const inspector = () => import('../../inspector/inspector.ts')

export function inspectorAnswers(supervisor: Supervisor): Answers<typeof inspectorProcedures> {
  return {
    'actors.list': () => supervisor.actors(),
    'actors.watch': async (_, options) =>
      (await import('../../inspector/watch-actors.ts')).watchActors(supervisor, options),
    'actors.trace': ({ address }) => supervisor.trace(address),
    'actors.chart': async ({ kind }) => (await inspector()).chartOfKind(kind),
    'actors.cancel': ({ address }) => supervisor.cancel(address),
    'actors.kill': ({ address, thread }) => supervisor.kill(address, thread ? 'thread' : 'actor'),
    'actors.restart': ({ address }) => supervisor.restart(address),
    'actors.export': async ({ address }) => (await inspector()).exportTrace(supervisor, address),
    'actors.asTest': async ({ address }) => (await inspector()).exportTest(supervisor, address),
  }
}
