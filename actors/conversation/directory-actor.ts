import { connections } from '../../contracts/connection.ts'
import { conversations } from '../../contracts/conversation.ts'
import { projects } from '../../contracts/project.ts'
import { defineActor } from '../../supervisor/actor.ts'
import type { Context } from '../services.ts'
import { Records } from './store/records.ts'

const defaultListLength = 200

export default defineActor(conversations, ({ services, signal, clock, ask }: Context) => {
  const records = new Records(services.database(signal))
  return {
    handlers: {
      async create({ projectId, connection }) {
        if (connection !== undefined) await ask(connections.at(), 'resolve', { name: connection })
        await ask(projects.at(), 'get', { id: projectId })
        return records.create(projectId, connection ?? null, clock.now())
      },
      list: ({ projectId, limit = defaultListLength, archived }) => records.list(projectId, limit, archived),
    },
  }
})
