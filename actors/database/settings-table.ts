import type { Settings } from '../../contracts/settings.ts'
import type { Database } from './database.ts'

const defaults: Settings = { limits: {}, prompts: [] }

/** Any actor may read a setting, which spares a turn a message. Only the settings actor writes them. */
export function readSetting<Name extends keyof Settings>(database: Database, name: Name): Settings[Name] {
  const row = database.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', name)
  return row ? JSON.parse(row.value) : defaults[name]
}
