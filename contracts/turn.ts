import * as z from 'zod/mini'
import { FaultRecord } from './fault-record.ts'
import { Id } from './id.ts'
import { Image, Usage } from './model.ts'
import { Question } from './question.ts'
import { Limits } from './supervision.ts'

export const maxPromptLength = 4_000_000

/** What a user sends. */
export const Prompt = z.object({
  prompt: z.string().check(
    z.maxLength(maxPromptLength),
    z.refine((text) => text.trim() !== '', 'it is empty'),
  ),
  images: z.optional(z.array(Image).check(z.maxLength(20))),
  limits: z.optional(Limits),
})
export type Prompt = z.infer<typeof Prompt>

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
  z.extend(Ending, { type: z.literal('done') }),
])
export type TurnEvent = z.infer<typeof TurnEvent>
