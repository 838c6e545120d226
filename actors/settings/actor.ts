import { dataFault } from '../../contracts/data.ts'
import { type SavedPrompt, type Settings, settings } from '../../contracts/settings.ts'
import type { Limits } from '../../contracts/supervision.ts'
import { defaultTurnLimits } from '../../contracts/turn.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { readSetting } from '../database/settings-table.ts'
import type { Context } from '../services.ts'

const mostPrompts = 500

/** No handler waits between reading and writing, so one window's change never drops another's. */
export default defineActor(settings, ({ services, signal }: Context) => {
  const database = services.database(signal)
  const get = (): Settings => ({ limits: readSetting(database, 'limits'), prompts: readSetting(database, 'prompts') })

  function update(changed: { limits?: Limits | undefined; prompts?: SavedPrompt[] | undefined }): Settings {
    if (changed.prompts) checkPrompts(changed.prompts)
    database.durably(() => {
      for (const [name, value] of Object.entries(changed)) {
        if (value !== undefined) database.run('REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
      }
    })
    return get()
  }

  return {
    handlers: {
      get,
      update,
      builtInLimits: () => defaultTurnLimits,
      setLimits({ set = {}, reset = [] }) {
        // With no tool calls, or no money to spend on a free model, a turn can still be answered.
        if ([set.modelCalls, set.tokens, set.timeMs].includes(0)) throw dataFault('zeroLimit')
        const kept = Object.entries(get().limits).filter(([name]) => !reset.includes(name))
        return update({ limits: { ...Object.fromEntries(kept), ...set } })
      },
      savePrompt({ prompt, replaces }) {
        const { prompts } = get()
        const old = replaces && prompts.find(named(replaces.name))
        if (old && old.text !== replaces.text) throw dataFault('promptChanged', { name: old.name })
        const others = prompts.filter((other) => other !== old)
        return update({ prompts: [...others, prompt].sort((a, b) => a.name.localeCompare(b.name)) })
      },
      removePrompt({ name }) {
        const { prompts } = get()
        const old = prompts.find(named(name))
        if (!old) throw dataFault('promptMissing', { name })
        return update({ prompts: prompts.filter((other) => other !== old) })
      },
    },
  }
})

const named =
  (name: string) =>
  (prompt: SavedPrompt): boolean =>
    prompt.name.toLowerCase() === name.toLowerCase()

function checkPrompts(prompts: SavedPrompt[]): void {
  if (prompts.length > mostPrompts) throw dataFault('tooManyPrompts', { limit: mostPrompts })
  const twice = prompts.find((prompt) => prompts.find(named(prompt.name)) !== prompt)
  if (twice) throw dataFault('promptTaken', { name: twice.name })
}
