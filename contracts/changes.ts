import * as z from 'zod/mini'
import { defineContract } from './actor.ts'

export const Topic = z.enum(['projects', 'connections', 'conversations', 'settings', 'artifacts'])
export type Topic = z.infer<typeof Topic>

/** Tells a window which lists to fetch again, whoever changed them. */
export const changes = defineContract('changes', {
  /** The first event names every topic. */
  watch: {
    input: z.object({}),
    output: z.void(),
    event: z.object({ type: z.literal('changed'), topics: z.array(Topic) }),
  },
})
