import type { Database } from '../database/database.ts'
import { readSetting } from '../database/settings-table.ts'

/** Puts a saved prompt's text in place of a leading `/NAME`. Any other prompt stays as it is. */
export function expandSaved(database: Database, prompt: string): string {
  const [command, name] = prompt.match(/^\/(\S+)\s*/) ?? []
  const saved = command && readSetting(database, 'prompts').find((one) => one.name === name)
  return saved ? [saved.text, prompt.slice(command.length)].filter(Boolean).join('\n\n') : prompt
}
