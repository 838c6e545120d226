import { type ChatMessage, conversationFault, type MessagePage } from '../../../contracts/conversation.ts'
import { endingOf } from '../../../contracts/ending.ts'
import type { FaultData } from '../../../contracts/fault.ts'
import type { Usage } from '../../../contracts/model.ts'
import { stopFault } from '../../../contracts/supervision.ts'
import type { Ending, TextEvent, ToolEvent, TurnStatus } from '../../../contracts/turn.ts'
import type { Database } from '../../database/database.ts'
import { type UsageRow, usageOfRow, usageSums } from './gauge.ts'
import { fromColumn } from './json-column.ts'
import { type CallRow, readMessages, type StoredMessage, theEnd } from './messages.ts'

interface TurnRow {
  id: string
  status: TurnStatus | null
  fault: string | null
  undone: number
  at: number
  durationMs: number | null
  model: string | null
}

/** Where a turn begins: its row among the turns, and the id of its prompt among the messages. */
export interface Place {
  row: number
  message: number
}

/** The place after the last turn. */
export const beyond: Place = { row: theEnd, message: theEnd }

const selectTurns = `SELECT id, status, fault, undone, model, started_at AS at, ended_at - started_at AS durationMs
                     FROM turns WHERE conversation_id = ?`

/** What a person is shown of one conversation. */
export class Transcript {
  readonly #database: Database
  readonly #conversationId: string

  constructor(database: Database, conversationId: string) {
    this.#database = database
    this.#conversationId = conversationId
  }

  messages(runningTurnId: string | undefined): ChatMessage[] {
    return this.page(runningTurnId).messages
  }

  /** The last `turns` turns, or all, of those before a given one or of the whole conversation. */
  page(runningTurnId: string | undefined, turns?: number, beforeTurnId?: string): MessagePage {
    const before = beforeTurnId === undefined ? beyond : this.place(beforeTurnId)
    const latest = `${selectTurns} AND rowid < ? ORDER BY rowid DESC LIMIT ?`
    const rows = this.#database.all<TurnRow>(latest, this.#conversationId, before.row, turns ?? -1).reverse()
    if (!rows[0]) return { messages: [], earlier: 0 }

    const first = this.place(rows[0].id)
    const stored = readMessages(this.#database, this.#conversationId, first.message - 1, before.message)
    const messagesOf = Map.groupBy(stored, (message) => message.turnId)
    const usageOf = this.#usageByTurn(first.row, before.row)
    const messages = rows.flatMap((turn) =>
      exchange(turn, messagesOf.get(turn.id) ?? [], usageOf.get(turn.id), turn.id === runningTurnId),
    )
    const count = 'SELECT count(*) AS earlier FROM turns WHERE conversation_id = ? AND rowid < ?'
    return { messages, earlier: this.#database.get<MessagePage>(count, this.#conversationId, first.row)?.earlier ?? 0 }
  }

  place(turnId: string): Place {
    const sql = `SELECT turns.rowid AS row, messages.id AS message
                 FROM turns JOIN messages INDEXED BY prompts_by_turn ON turn_id = turns.id AND role = 'user'
                 WHERE turns.id = ? AND turns.conversation_id = ?`
    const place = this.#database.get<Place>(sql, turnId, this.#conversationId)
    if (!place) throw conversationFault('noSuchTurn', { turnId })
    return place
  }

  placeAfter(turnId: string): Place {
    const sql = `${selectTurns} AND rowid > ? ORDER BY rowid LIMIT 1`
    const next = this.#database.get<TurnRow>(sql, this.#conversationId, this.place(turnId).row)
    return next ? this.place(next.id) : beyond
  }

  /** How a turn that is not running now ended, if it ever started. */
  ending(turnId: string): Ending | undefined {
    const turn = this.#database.get<TurnRow>(`${selectTurns} AND id = ?`, this.#conversationId, turnId)
    return turn && endingOfRow(turn)
  }

  firstPrompt(): string {
    const sql =
      "SELECT text FROM messages WHERE conversation_id = ? AND role = 'user' AND text != '' ORDER BY id LIMIT 1"
    return this.#database.get<{ text: string }>(sql, this.#conversationId)?.text ?? ''
  }

  /** Whether the last thing that happened was a tool being started. */
  endsInsideTool(): boolean {
    const sql = `SELECT 1 FROM tool_calls WHERE status = 'running'
                 AND message_id = (SELECT max(id) FROM messages WHERE conversation_id = ?)`
    return this.#database.get(sql, this.#conversationId) !== undefined
  }

  #usageByTurn(fromRow: number, beforeRow: number): Map<string, Usage> {
    const rows = this.#database.all<UsageRow & { turnId: string }>(
      `SELECT turns.id AS turnId, ${usageSums}
       FROM turns CROSS JOIN model_calls ON model_calls.conversation_id = turns.conversation_id AND turn_id = turns.id
       WHERE turns.conversation_id = ? AND turns.rowid >= ? AND turns.rowid < ? GROUP BY turns.rowid`,
      ...[this.#conversationId, fromRow, beforeRow],
    )
    return new Map(rows.map(({ turnId, ...sums }) => [turnId, usageOfRow(sums)]))
  }
}

function exchange(
  turn: TurnRow,
  [prompt, ...replies]: StoredMessage[],
  usage: Usage | undefined,
  running: boolean,
): ChatMessage[] {
  const { id: turnId, at, model, durationMs } = turn
  const { text = '', images, files } = prompt ?? {}
  const answer: ChatMessage = {
    turnId,
    role: 'assistant',
    at,
    text: replies.flatMap((reply) => reply.text || []).join('\n\n'),
    ...(running ? { status: 'running' } : endingOfRow(turn)),
    parts: replies.flatMap((reply) => partsOf(reply, running)),
    model: model ?? undefined,
    durationMs: durationMs ?? undefined,
    usage,
    undone: turn.undone === 1,
  }
  return [{ turnId, role: 'user', at, text, status: 'completed', images, files }, answer]
}

function endingOfRow({ status, fault }: TurnRow): Ending {
  return endingOf(status === null ? stopFault('interrupted') : fromColumn<FaultData>(fault))
}

function partsOf({ reasoning, text, calls }: StoredMessage, running: boolean): (TextEvent | ToolEvent)[] {
  const spoken: TextEvent[] = [
    { type: 'reasoning', text: reasoning },
    { type: 'text', text },
  ]
  return [...spoken.filter((part) => part.text), ...calls.flatMap((call) => toolPart(call, running))]
}

/** A call that was never started is not shown. */
function toolPart({ id, name, arguments: input, status, result }: CallRow, running: boolean): ToolEvent[] {
  if (status === null) return []
  const shown = status === 'running' && !running ? 'unknown' : status
  return [{ type: 'tool', id, name, arguments: input, status: shown, result: result ?? undefined }]
}
