import type { Image, ReasoningEffort, Usage } from '../../contracts/model.ts'

/** A tool as a model is told of it. `parameters` is a JSON Schema. */
export interface ToolDefinition {
  name: string
  description: string
  parameters: Record<string, unknown>
}

export interface ToolCall {
  /** Never empty and unique in its reply. Another reply may use the same one. */
  id: string
  name: string
  /** JSON text as the model wrote it, which may be cut off. No arguments at all are `{}`. */
  arguments: string
}

export interface ToolResult {
  text: string
  images?: Image[] | undefined
  failed: boolean
}

/** Fields that one provider wants back in later requests, such as signed reasoning. No other provider gets them. */
export interface Opaque {
  provider: string
  data: unknown
}

export interface UserMessage {
  role: 'user'
  text: string
  images?: Image[] | undefined
}

/** Each call carries its result, so a history cannot hold one without the other. */
export interface AssistantMessage {
  role: 'assistant'
  text: string
  reasoning: string
  calls: (ToolCall & { result: ToolResult })[]
  opaque?: Opaque | undefined
}

export type ModelMessage = UserMessage | AssistantMessage

export interface ModelRequest {
  system: string
  /** The same role may come twice in a row, and an assistant message may be empty. */
  messages: ModelMessage[]
  /** Left out for an internal call, which then cannot use any. */
  tools?: readonly ToolDefinition[] | undefined
  /** A ceiling from the budget. The connection's own applies as well. */
  maxOutputTokens?: number | undefined
  /** Without it, a request with tools has the connection's, and an internal one has none. */
  reasoningEffort?: ReasoningEffort | undefined
  /** The same for requests that share a beginning, for providers that route their cache by it. */
  cacheKey?: string | undefined
}

/** Takes a reply as it arrives. */
export interface ReplySink {
  text(piece: string): void
  reasoning(piece: string): void
  /** Asked after each network chunk; no more is read while a returned promise is pending. */
  backlog(): Promise<void> | undefined
}

/** What is known of a reply once it is whole. Its text and reasoning went to the sink. */
export interface Reply {
  calls: ToolCall[]
  opaque?: Opaque | undefined
  /** Absent if the provider reported none. */
  usage?: Usage | undefined
  /** The model was stopped by the limit on output tokens. */
  truncated: boolean
}
