import { type Settings, settings } from '../../contracts/settings.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { readSetting } from '../database/settings-table.ts'
import type { Context } from '../services.ts'

export default defineActor(settings, ({ services, signal }: Context) => {
  const database = services.database(signal)
  const get = (): Settings => ({ limits: readSetting(database, 'limits'), prompts: readSetting(database, 'prompts') })
  return {
    handlers: {
      get,
      update(changed) {
        database.durably(() => {
          for (const [name, value] of Object.entries(changed)) {
            if (value !== undefined) database.run('REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
          }
        })
        return get()
      },
    },
  }
})
