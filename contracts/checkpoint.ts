import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { Id } from './id.ts'

/** What an undo or a redo did. Paths are relative to the project's folder. */
export const UndoReport = z.object({
  turnId: Id,
  restored: z.array(z.string()),
  deleted: z.array(z.string()),
  left: z.array(
    z.object({ path: z.string(), reason: z.enum(['changed_since', 'other_turn', 'too_large', 'unknown']) }),
  ),
})
export type UndoReport = z.infer<typeof UndoReport>

const ofConversation = z.object({ folder: z.string(), conversationId: Id })

/** One actor for each project, at the project's id. */
export const checkpoints = defineContract('checkpoints', {
  /** Saves what a tool may be about to change: these absolute paths or, for a command, the whole project. */
  open: {
    input: z.extend(ofConversation, { turnId: Id, paths: z.optional(z.array(z.string())) }),
    output: z.object({ windowId: z.number() }),
  },
  /** Records what changed since `open`, once the tool and its processes have ended. */
  close: { input: z.object({ windowId: z.number() }), output: z.void() },
  /** Takes back the latest turn of the conversation that changed files and is not undone. */
  undo: { input: ofConversation, output: UndoReport },
  /** Takes back the conversation's latest undo. */
  redo: { input: ofConversation, output: UndoReport },
  /** Drops the checkpoints of a deleted conversation. */
  forget: { input: z.object({ conversationId: Id }), output: z.void() },
})
