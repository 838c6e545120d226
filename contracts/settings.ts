import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { Limits } from './supervision.ts'

export const SavedPrompt = z.object({
  /** What is typed after the slash. */
  name: z.string().check(z.regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'use 1 to 40 letters, digits, "-" or "_"')),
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
  builtInLimits: { input: z.object({}), output: Limits },
  /** Changes only the limits that it names. */
  setLimits: { input: z.object({ set: z.optional(Limits), reset: z.optional(z.array(z.string())) }), output: Settings },
  /** `replaces` is the prompt as its editor last saw it. Without it the name must be free. */
  savePrompt: { input: z.object({ prompt: SavedPrompt, replaces: z.optional(SavedPrompt) }), output: Settings },
  removePrompt: { input: z.object({ name: z.string() }), output: Settings },
})
