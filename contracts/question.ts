import * as z from 'zod/mini'

/** What an agent asks of the user. The answer is one or more of the options, or the user's own words. */
export const Question = z.object({
  question: z.string().check(z.minLength(1), z.maxLength(2000)),
  options: z.optional(z.array(z.string().check(z.minLength(1), z.maxLength(200))).check(z.maxLength(10))),
  multiple: z.optional(z.boolean()),
})
export type Question = z.infer<typeof Question>
