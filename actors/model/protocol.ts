import type { Quirk } from './dialect.ts'
import type { Draft } from './draft.ts'
import type { JsonObject } from './json.ts'
import type { ModelRequest } from './types.ts'

/** A request that is ready to be put in a protocol's words: its history has been through `prepareHistory`. */
export interface PreparedRequest extends ModelRequest {
  model: string
  quirks: ReadonlySet<Quirk>
}

/** Reads one reply into a draft. It throws a `Refusal` for an error that the provider reports. */
export interface ReplyReader {
  /** One event of a stream. */
  event(json: JsonObject, name: string | undefined): void
  /** An answer that was not streamed. False if it is no reply of this protocol. */
  whole(json: JsonObject): boolean
}

/** What the module of each protocol exports. */
export interface WireProtocol {
  path: string
  /** The limit on output tokens when nobody gave one, for a protocol that demands it. */
  defaultOutputTokens?(model: string): number
  requestBody(request: PreparedRequest): JsonObject
  replyReader(draft: Draft): ReplyReader
}
