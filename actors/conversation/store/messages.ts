import type { Image } from '../../../contracts/model.ts'
import type { ToolStatus } from '../../../contracts/turn.ts'
import type { Database } from '../../database/database.ts'
import { fromColumn } from './json-column.ts'

export interface CallRow {
  messageId: number
  id: string
  name: string
  arguments: string
  status: ToolStatus | null
  result: string | null
  images: string | null
}

export interface StoredMessage {
  id: number
  turnId: string | null
  role: 'user' | 'assistant' | 'note'
  text: string
  reasoning: string
  images: Image[] | undefined
  opaque: string | null
  calls: CallRow[]
}

// Looking first is much cheaper than setting up the sort.
const withPieces = (kind: string): string => `
  iif(EXISTS (SELECT 1 FROM pieces WHERE message_id = messages.id),
      (SELECT ifnull(group_concat(pieces.text, '' ORDER BY position), '') FROM pieces
       WHERE message_id = messages.id AND kind = '${kind}'),
      ${kind}) AS ${kind}`

/** A conversation's messages with an id above `after`, oldest first, each whole even if it never ended. */
export function readMessages(database: Database, conversationId: string, after = 0): StoredMessage[] {
  const rows = database.all<Omit<StoredMessage, 'images' | 'calls'> & { images: string | null }>(
    `SELECT id, turn_id AS turnId, role, images, opaque, ${withPieces('text')}, ${withPieces('reasoning')}
     FROM messages WHERE conversation_id = ? AND id > ? ORDER BY id`,
    conversationId,
    after,
  )
  const calls = database.all<CallRow>(
    `SELECT message_id AS messageId, call_id AS id, name, arguments, status, result, tool_calls.images
     FROM messages JOIN tool_calls ON message_id = messages.id
     WHERE conversation_id = ? AND messages.id > ? ORDER BY messages.id, tool_calls.id`,
    conversationId,
    after,
  )
  const callsOf = Map.groupBy(calls, (call) => call.messageId)
  return rows.map((row) => ({ ...row, images: fromColumn(row.images), calls: callsOf.get(row.id) ?? [] }))
}
