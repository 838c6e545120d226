import { changes, type Topic } from '../../contracts/changes.ts'
import { defineActor } from '../../supervisor/actor.ts'
import type { Context } from '../services.ts'

const pollMs = 200

/** Triggers count the changes, so no writer has to remember to announce one. They are read only while someone watches. */
export default defineActor(changes, ({ services, signal, clock }: Context) => {
  const database = services.database(signal)
  return {
    handlers: {
      async watch(_, call) {
        const seen = new Map<Topic, number>()
        while (!call.signal.aborted) {
          const rows = database.all<{ topic: Topic; number: number }>('SELECT topic, number FROM revisions')
          const changed = rows.filter(({ topic, number }) => seen.get(topic) !== number)
          for (const { topic, number } of changed) seen.set(topic, number)
          if (changed.length > 0) call.emit({ type: 'changed', topics: changed.map(({ topic }) => topic) })
          await new Promise<void>((resolve) => clock.setTimeout(resolve, pollMs))
        }
      },
    },
  }
})
