import type { Database } from '../../database/database.ts'

/** A prompt, or one step of a reply. */
export interface Entry {
  id: number
  conversationId: string
  turnId: string
  role: 'user' | 'assistant'
  at: number
  stamp: string
  text: string
}

export interface Listing {
  id: string
  title: string
  archived: number
  updatedAt: number
  /** That of its last message, since a conversation changes only at its end. */
  stamp: string
}

/** Differs once a message has grown, or its id has gone to another message, in this database or in a restored one. */
const stamp = `concat_ws(' ', messages.id, turn_id, started_at, octet_length(text),
                         (SELECT max(position) FROM pieces WHERE message_id = messages.id))`
/** The text of a reply that is still coming, or was interrupted. */
const streamed = `(SELECT ifnull(group_concat(pieces.text, '' ORDER BY position), '') FROM pieces
                   WHERE message_id = messages.id AND kind = 'text')`
const spoken = "messages JOIN turns ON turns.id = turn_id AND role != 'note'"

/** What there is to search, in the main database. */
export class Source {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  /** Changes whenever another thread has written. */
  version(): number | undefined {
    return this.#database.get<{ data_version: number }>('PRAGMA data_version')?.data_version
  }

  conversations(): Listing[] {
    return this.#database.all(
      `SELECT id, title, archived, updated_at AS updatedAt,
         ifnull((SELECT ${stamp} FROM ${spoken} WHERE messages.conversation_id = conversations.id
                 ORDER BY messages.id DESC LIMIT 1), '') AS stamp
       FROM conversations ORDER BY updated_at DESC`,
    )
  }

  stampsIn(conversationId: string): Pick<Entry, 'id' | 'stamp'>[] {
    const sql = `SELECT messages.id, ${stamp} AS stamp FROM ${spoken} WHERE messages.conversation_id = ?`
    return this.#database.all(sql, conversationId)
  }

  entry(conversationId: string, id: number): Entry | undefined {
    return this.#database.get(
      `SELECT messages.id, turns.conversation_id AS conversationId, turn_id AS turnId, role, started_at AS at,
         ${stamp} AS stamp, iif(text != '', text, ${streamed}) AS text
       FROM ${spoken} WHERE messages.id = ? AND messages.conversation_id = ?`,
      id,
      conversationId,
    )
  }
}
