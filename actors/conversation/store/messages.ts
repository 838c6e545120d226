import type { Image } from '../../../contracts/model.ts'
import type { Attachment, ToolStatus } from '../../../contracts/turn.ts'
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
  files: Attachment[] | undefined
  opaque: string | null
  calls: CallRow[]
}

// Looking first is much cheaper than setting up the sort.
const withPieces = (kind: string): string => `
  iif(EXISTS (SELECT 1 FROM pieces WHERE message_id = messages.id),
      (SELECT ifnull(group_concat(pieces.text, '' ORDER BY position), '') FROM pieces
       WHERE message_id = messages.id AND kind = '${kind}'),
      ${kind}) AS ${kind}`

/** Above the id of any message. */
export const theEnd: number = Number.MAX_SAFE_INTEGER

/** A conversation's messages with an id above `after` and below `before`, oldest first, each whole even if it never ended. */
export function readMessages(database: Database, conversationId: string, after = 0, before = theEnd): StoredMessage[] {
  const rows = database.all<
    Omit<StoredMessage, 'images' | 'files' | 'calls'> & Record<'images' | 'files', string | null>
  >(
    `SELECT id, turn_id AS turnId, role, images, files, opaque, ${withPieces('text')}, ${withPieces('reasoning')}
     FROM messages WHERE conversation_id = ? AND id > ? AND id < ? ORDER BY id`,
    conversationId,
    after,
    before,
  )
  const calls = database.all<CallRow>(
    `SELECT message_id AS messageId, call_id AS id, name, arguments, status, result, tool_calls.images
     FROM messages JOIN tool_calls ON message_id = messages.id
     WHERE conversation_id = ? AND messages.id > ? AND messages.id < ? ORDER BY messages.id, tool_calls.id`,
    conversationId,
    after,
    before,
  )
  const callsOf = Map.groupBy(calls, (call) => call.messageId)
  return rows.map((row) => ({
    ...row,
    images: fromColumn(row.images),
    files: fromColumn(row.files),
    calls: callsOf.get(row.id) ?? [],
  }))
}
