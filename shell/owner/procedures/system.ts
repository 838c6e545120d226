import { connections } from '../../../contracts/connection.ts'
import type { systemProcedures } from '../../../contracts/system.ts'
import manifest from '../../../package.json' with { type: 'json' }
import type { Supervisor } from '../../../supervisor/supervisor.ts'
import type { Answers } from './types.ts'

export function systemAnswers(supervisor: Supervisor, home: string): Answers<typeof systemProcedures> {
  const { ask } = supervisor
  return {
    async status({ access }) {
      const [saved, keys, confinement] = await Promise.all([
        ask(connections.at(), 'list', {}),
        ask(connections.at(), 'keyStore', {}),
        import('../../../actors/processes/confinement.ts').then((probe) => probe.confinement()),
      ])
      const chosen = access ? { ...access, name: undefined } : saved.find(({ isDefault }) => isDefault)
      const model = chosen ? { name: chosen.name, model: chosen.model, url: chosen.url } : null
      return { version: manifest.version, home, pid: process.pid, model, keys, confinement }
    },
  }
}
