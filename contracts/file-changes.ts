import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { checkpoints } from './checkpoint.ts'
import { Id } from './id.ts'

export const FileChange = z.object({ path: z.string(), kind: z.enum(['added', 'changed', 'deleted']) })
export type FileChange = z.infer<typeof FileChange>

/** `more` counts the files that are not listed. */
export const TurnChanges = z.object({
  turnId: Id,
  at: z.number(),
  undone: z.boolean(),
  files: z.array(FileChange),
  more: z.number(),
})
export type TurnChanges = z.infer<typeof TurnChanges>

/** Each line starts with a space, `+` or `-`, as in a unified diff. */
const Hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
})

/** There are no hunks to give for a file that is not text, or is too large to compare. */
export const FileDiff = z.extend(FileChange, { hunks: z.nullable(z.array(Hunk)) })
export type FileDiff = z.infer<typeof FileDiff>

const ofConversation = z.object({ conversationId: Id })

/** All that a project's checkpoint actor accepts. A plain turn has no need of these schemas, so they stand apart. */
export const reviewedCheckpoints = defineContract(checkpoints.kind, {
  ...checkpoints.messages,
  /** The latest turns that changed files, newest first. */
  list: { input: ofConversation, output: z.array(TurnChanges) },
  diff: { input: z.extend(ofConversation, { turnId: Id, paths: z.array(z.string()) }), output: z.array(FileDiff) },
})
