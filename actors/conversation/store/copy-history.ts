import { newId } from '../../../contracts/id.ts'
import type { Database } from '../../database/database.ts'
import type { Place } from './transcript.ts'

/** The messages to copy, each with the id of its copy. The parameters are those of `copyHistory`'s `values`. */
const renumbered = `WITH renumbered AS (
  SELECT id AS old, ?4 + row_number() OVER (ORDER BY id) AS new FROM messages WHERE conversation_id = ?1 AND id < ?3)`

/** A copied turn's id is made of the new conversation's and of its own row, which makes it unique. */
const copiedTurnId = "?2 || '-' || turns.rowid"

const copies = [
  `UPDATE conversations AS copy
   SET summary = source.summary,
       summarised_through = (SELECT max(new) FROM renumbered WHERE old <= source.summarised_through)
   FROM conversations AS source
   WHERE copy.id = ?2 AND source.id = ?1 AND source.summary IS NOT NULL AND source.summarised_through < ?3`,
  `INSERT INTO messages (id, conversation_id, turn_id, role, text, reasoning, images, files, opaque)
   SELECT new, ?2, ${copiedTurnId}, role, text, reasoning, images, files, opaque
   FROM renumbered CROSS JOIN messages ON messages.id = old LEFT JOIN turns ON turns.id = turn_id`,
  'INSERT INTO pieces SELECT new, position, kind, text FROM renumbered CROSS JOIN pieces ON message_id = old',
  `INSERT INTO tool_calls (message_id, call_id, name, arguments, status, result, images)
   SELECT new, call_id, name, arguments, status, result, images
   FROM renumbered CROSS JOIN tool_calls ON message_id = old ORDER BY tool_calls.id`,
]

/**
 * Makes a conversation of all that comes before a place in another, and gives its id. What was spent is not copied,
 * nor is a summary that reaches past the place. Call it in a transaction.
 */
export function copyHistory(database: Database, sourceId: string, end: Place, now: number): string {
  const id = newId()
  database.run(
    `INSERT INTO conversations (id, project_id, title, title_is_final, connection, updated_at)
     SELECT ?, project_id, title, 1, connection, ? FROM conversations WHERE id = ?`,
    ...[id, now, sourceId],
  )
  const kept = 'started_at, ended_at, status, fault, undone, model, context_tokens, context_window'
  database.run(
    `INSERT INTO turns (id, conversation_id, ${kept})
     SELECT ${copiedTurnId}, ?2, ${kept} FROM turns WHERE conversation_id = ?1 AND rowid < ?3 ORDER BY rowid`,
    ...[sourceId, id, end.row],
  )
  const lastMessage = database.get<{ id: number }>('SELECT max(id) AS id FROM messages')?.id ?? 0
  const values = [sourceId, id, end.message, lastMessage]
  for (const copy of copies) database.run(`${renumbered} ${copy}`, ...values)
  return id
}
