import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { Limits } from './supervision.ts'

export const SavedPrompt = z.object({
  /** What is typed after the slash. */
  name: z.string().check(z.regex(/^[\p{L}\p{N}_-]{1,40}$/u)),
  text: z.string().check(z.minLength(1), z.maxLength(100_000)),
})
export type SavedPrompt = z.infer<typeof SavedPrompt>

export const Settings = z.object({
  /** For each turn, in place of the built-in ones. A request's own limits win over these. */
  limits: Limits,
  prompts: z.array(SavedPrompt),
})
export type Settings = z.infer<typeof Settings>

export const settings = defineContract('settings', {
  get: { input: z.object({}), output: Settings },
  /** Replaces the settings that are given. */
  update: { input: z.partial(Settings), output: Settings },
})
