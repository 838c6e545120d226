import * as z from 'zod/mini'
import { FaultRecord } from './fault-record.ts'
import { Id } from './id.ts'
import { Image, Usage } from './model.ts'
import { Question } from './question.ts'
import { Limits } from './supervision.ts'

export const maxPromptLength = 4_000_000

/** The most that one attached file, and all those of a prompt together, may hold. */
export const maxFileBytes = 4_000_000

const fileName = z.string().check(z.minLength(1), z.maxLength(4096))

/** A text file that came with a prompt. */
export const Attachment = z.object({
  name: fileName,
  text: z.string(),
  /** The prompt names it with `@`. Sent again, it is read again. */
  mentioned: z.optional(z.boolean()),
  /** Why a mentioned path is only named, and its text is empty. */
  omitted: z.optional(z.enum(['folder', 'large', 'binary'])),
})
export type Attachment = z.infer<typeof Attachment>

/** A file as it is sent: its bytes in base64, or its text. */
export const GivenFile = z.union([z.object({ name: fileName, data: z.string() }), Attachment])
export type GivenFile = z.infer<typeof GivenFile>

/** What a user sends. */
export const Prompt = z.object({
  prompt: z.string().check(z.maxLength(maxPromptLength)),
  images: z.optional(z.array(Image).check(z.maxLength(20))),
  files: z.optional(z.array(GivenFile).check(z.maxLength(100))),
  limits: z.optional(Limits),
})
export type Prompt = z.infer<typeof Prompt>

/** A prompt as it is stored, with its files read. */
export type ReadPrompt = Omit<Prompt, 'files'> & { files?: Attachment[] | undefined }

export const defaultTurnLimits: Limits = { modelCalls: 500, toolCalls: 5000, timeMs: 2 * 60 * 60 * 1000 }

export const TurnStatus = z.enum(['completed', 'failed', 'cancelled', 'timed_out', 'interrupted', 'budget_exceeded'])
export type TurnStatus = z.infer<typeof TurnStatus>

/** `unknown` is found only in history: the call was started, and Troupe was stopped before it could record the end. */
export const ToolStatus = z.enum(['running', 'completed', 'failed', 'cancelled', 'unknown'])
export type ToolStatus = z.infer<typeof ToolStatus>

export const ToolEvent = z.object({
  type: z.literal('tool'),
  id: z.string(),
  name: z.string(),
  status: ToolStatus,
  /** JSON text, as the model wrote it. */
  arguments: z.string(),
  result: z.optional(z.string()),
})
export type ToolEvent = z.infer<typeof ToolEvent>

export const TextEvent = z.object({ type: z.enum(['text', 'reasoning']), text: z.string() })
export type TextEvent = z.infer<typeof TextEvent>

export const OpenQuestion = z.extend(Question, { id: Id })
export type OpenQuestion = z.infer<typeof OpenQuestion>

/** How a turn ended. Any status but `completed` comes with a fault, whose sentence is `error`. */
export const Ending = z.object({ status: TurnStatus, error: z.optional(z.string()), fault: z.optional(FaultRecord) })
export type Ending = z.infer<typeof Ending>

/** What a turn yields, whichever way it was started. `done` is always the last. */
export const TurnEvent = z.union([
  TextEvent,
  ToolEvent,
  z.object({ type: z.literal('tool_output'), id: z.string(), text: z.string() }),
  z.extend(OpenQuestion, { type: z.literal('question') }),
  z.object({ type: z.literal('question_closed'), id: Id }),
  z.extend(Usage, { type: z.literal('usage') }),
  z.object({ type: z.literal('retrying'), waitMs: z.number(), fault: FaultRecord }),
  z.object({ type: z.literal('compacting') }),
  // Only a watcher is told the model and the duration.
  z.extend(Ending, { type: z.literal('done'), model: z.optional(z.string()), durationMs: z.optional(z.number()) }),
])
export type TurnEvent = z.infer<typeof TurnEvent>
