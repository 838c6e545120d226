import * as z from 'zod/mini'
import { Claim } from './conversation.ts'
import { Id } from './id.ts'
import type { Procedure } from './procedure.ts'
import { Prompt, TurnEvent } from './turn.ts'

const Following = z.extend(Claim, {
  /** Ends the stream at `accepted`, and lets the turn go on without the caller. */
  detached: z.optional(z.boolean()),
})
export type Following = z.infer<typeof Following>

/** The one request that all work starts from. Without `conversationId` it begins a conversation. */
export const RunRequest = z
  .strictObject({
    ...Prompt.shape,
    ...Following.shape,
    conversationId: z.optional(Id),
    /** The project of a new conversation, by id or by folder. With neither it is the default workspace. */
    projectId: z.optional(Id),
    cwd: z.optional(z.string()),
    /** A saved connection, which the conversation then keeps. */
    connection: z.optional(z.string()),
    runtime: z.optional(z.literal('model')),
    /** A turn of the conversation. The prompt takes the place of it and of all after it. */
    replace: z.optional(Id),
    /** Whether a leading `/NAME` stands for the saved prompt of that name. */
    expand: z.optional(z.boolean()),
  })
  .check(
    z.refine(({ prompt, images, files }) => Boolean(prompt.trim() || images?.length || files?.length), {
      path: ['prompt'],
      error: 'it is empty',
    }),
    z.refine(({ replace, conversationId }) => !replace || Boolean(conversationId), {
      path: ['replace'],
      error: 'it needs a conversationId',
    }),
  )
export type RunRequest = z.infer<typeof RunRequest>

const turnOf = { conversationId: Id, turnId: Id }

/** The prompt is on disk. `folder` is that of the project which a new conversation was put in. */
export const Accepted = z.object({ type: z.literal('accepted'), ...turnOf, folder: z.optional(z.string()) })
export type Accepted = z.infer<typeof Accepted>

export const RunEvent = z.union([Accepted, TurnEvent])
export type RunEvent = z.infer<typeof RunEvent>

const turnStream = { startsWork: true, takesAccess: true, event: RunEvent, output: z.void() } as const

/** Each streams one turn, from `accepted` to `done`. If the caller goes away, the turn is cancelled. */
export const runProcedures = {
  run: { ...turnStream, input: RunRequest },
  /** Lets a held prompt run or, with `now`, puts a queued one first. */
  resume: { ...turnStream, input: z.extend(Following, turnOf) },
  /** Not a stream: the ids of the conversations that have a turn running or queued now. */
  'conversation.working': { input: z.object({}), output: z.array(Id) },
} satisfies Record<string, Procedure>
