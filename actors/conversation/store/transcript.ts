import type { ChatMessage } from '../../../contracts/conversation.ts'
import { endingOf } from '../../../contracts/ending.ts'
import type { FaultData } from '../../../contracts/fault.ts'
import type { Usage } from '../../../contracts/model.ts'
import { stopFault } from '../../../contracts/supervision.ts'
import type { Ending, TextEvent, ToolEvent, TurnStatus } from '../../../contracts/turn.ts'
import type { Database } from '../../database/database.ts'
import { fromColumn } from './json-column.ts'
import { type CallRow, readMessages, type StoredMessage } from './messages.ts'

interface TurnRow {
  id: string
  status: TurnStatus | null
  fault: string | null
  undone: number
}

type UsageRow = Omit<Usage, 'cost'> & { turnId: string; cost: number | null }

const selectTurns = 'SELECT id, status, fault, undone FROM turns WHERE conversation_id = ?'

/** What a person is shown of one conversation. */
export class Transcript {
  readonly #database: Database
  readonly #conversationId: string

  constructor(database: Database, conversationId: string) {
    this.#database = database
    this.#conversationId = conversationId
  }

  messages(runningTurnId: string | undefined): ChatMessage[] {
    const messagesOf = Map.groupBy(readMessages(this.#database, this.#conversationId), (message) => message.turnId)
    const usageOf = this.#usageByTurn()
    return this.#database.all<TurnRow>(`${selectTurns} ORDER BY rowid`, this.#conversationId).flatMap((turn) => {
      const [prompt, ...replies] = messagesOf.get(turn.id) ?? []
      const running = turn.id === runningTurnId
      const answer: ChatMessage = {
        turnId: turn.id,
        role: 'assistant',
        text: replies.flatMap(({ text }) => text || []).join('\n\n'),
        ...(running ? { status: 'running' } : endingOfRow(turn)),
        parts: replies.flatMap((reply) => partsOf(reply, running)),
        usage: usageOf.get(turn.id),
        undone: turn.undone === 1,
      }
      return [
        { turnId: turn.id, role: 'user', text: prompt?.text ?? '', status: 'completed', images: prompt?.images },
        answer,
      ]
    })
  }

  /** How a turn that is not running now ended, if it ever started. */
  ending(turnId: string): Ending | undefined {
    const turn = this.#database.get<TurnRow>(`${selectTurns} AND id = ?`, this.#conversationId, turnId)
    return turn && endingOfRow(turn)
  }

  firstPrompt(): string {
    const sql = "SELECT text FROM messages WHERE conversation_id = ? AND role = 'user' ORDER BY id LIMIT 1"
    return this.#database.get<{ text: string }>(sql, this.#conversationId)?.text ?? ''
  }

  /** Whether the last thing that happened was a tool being started. */
  endsInsideTool(): boolean {
    const sql = `SELECT 1 FROM tool_calls WHERE status = 'running'
                 AND message_id = (SELECT max(id) FROM messages WHERE conversation_id = ?)`
    return this.#database.get(sql, this.#conversationId) !== undefined
  }

  #usageByTurn(): Map<string, Usage> {
    const rows = this.#database.all<UsageRow>(
      `SELECT turn_id AS turnId, sum(input_tokens) AS inputTokens, sum(output_tokens) AS outputTokens,
         sum(cache_read_tokens) AS cacheReadTokens, sum(cache_write_tokens) AS cacheWriteTokens, sum(cost) AS cost
       FROM model_calls WHERE conversation_id = ? GROUP BY turn_id`,
      this.#conversationId,
    )
    return new Map(rows.map(({ turnId, cost, ...tokens }) => [turnId, { ...tokens, cost: cost ?? undefined }]))
  }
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
