import type { inspectorProcedures } from '../../../contracts/api/inspector.ts'
import type { Supervisor } from '../../../supervisor/supervisor.ts'
import type { Answers } from './types.ts'

export function inspectorAnswers(supervisor: Supervisor): Answers<typeof inspectorProcedures> {
  return {
    'actors.list': () => supervisor.actors(),
    'actors.trace': ({ address }) => supervisor.trace(address),
    'actors.kill': ({ address, thread }) => supervisor.kill(address, thread ? 'thread' : 'actor'),
    'actors.restart': ({ address }) => supervisor.restart(address),
  }
}
