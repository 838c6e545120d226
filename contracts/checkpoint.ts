import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { defineFaults } from './fault.ts'
import { Id } from './id.ts'

/** What an undo or a redo did. Paths are relative to the project's folder, or absolute if they lie outside it. */
export const UndoReport = z.object({
  turnId: Id,
  restored: z.array(z.string()),
  deleted: z.array(z.string()),
  left: z.array(
    z.object({
      path: z.string(),
      reason: z.enum(['changed_since', 'other_turn', 'too_large', 'not_saved', 'not_empty', 'unknown']),
    }),
  ),
})
export type UndoReport = z.infer<typeof UndoReport>

export type Direction = 'undo' | 'redo'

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
  /** Ends the windows that an interrupted turn left open. Send it as soon as that turn's processes are gone. */
  abandon: { input: z.object({ conversationId: Id }), output: z.void() },
  /** Takes back the latest turn of the conversation that changed files and is not undone. */
  undo: { input: ofConversation, output: UndoReport },
  /** Takes back the conversation's latest undo. */
  redo: { input: ofConversation, output: UndoReport },
  /** Drops the checkpoints of a deleted conversation. */
  forget: { input: z.object({ conversationId: Id }), output: z.void() },
})

export const checkpointFault = defineFaults('checkpoint', {
  notChanged: { en: 'That turn did not change {path}.', zh: '该轮没有修改 {path}。', badInput: true },
  nothingToUndo: {
    en: 'There is nothing to undo: no turn of this conversation has changed a file that checkpoints cover.',
    zh: '没有可撤销的内容：此对话的各轮都没有改动检查点所涵盖的文件。',
  },
  allUndone: {
    en: 'There is nothing more to undo: every turn of this conversation that changed files is already undone.',
    zh: '没有更多可撤销的内容：此对话中改动过文件的各轮都已撤销。',
  },
  nothingToRedo: {
    en: 'There is nothing to redo: no turn of this conversation is undone.',
    zh: '没有可重做的内容：此对话中没有已撤销的轮次。',
  },
  expired: {
    en: "That turn's checkpoint has been removed, as happens after {days} days or when newer ones need the room, so no file was changed.",
    zh: '该轮的检查点已被清除（保存满 {days} 天或需要为新检查点腾出空间时会清除），因此没有改动任何文件。',
  },
  missing: {
    en: "That turn's checkpoint is missing from {path} or damaged, so its files cannot be restored.",
    zh: '该轮的检查点在 {path} 中缺失或已损坏，无法恢复其文件。',
  },
  tooManyFiles: {
    en: 'The project has more than {limit} files and folders to save for undo, the largest share in "{heaviest}"; list what needs no undo in .gitignore, or use a smaller folder.',
    zh: '项目中需要为撤销而保存的文件和文件夹超过 {limit} 个，其中“{heaviest}”占比最大；请把无需撤销的内容写入 .gitignore，或改用更小的文件夹。',
  },
  tooManyBytes: {
    en: 'The project has more than {limit} GB to save for undo, the largest share in "{heaviest}"; list what needs no undo in .gitignore, or use a smaller folder.',
    zh: '项目中需要为撤销而保存的内容超过 {limit} GB，其中“{heaviest}”占比最大；请把无需撤销的内容写入 .gitignore，或改用更小的文件夹。',
  },
})
