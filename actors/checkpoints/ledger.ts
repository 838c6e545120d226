import type { Direction } from '../../contracts/checkpoint.ts'
import type { Database } from '../database/database.ts'
import type { Hash } from './entry.ts'
import { dayMs, type Limits } from './limits.ts'

export interface Turn {
  id: number
  turnId: string
  undone: 0 | 1
  expired: 0 | 1
  startedAt: number
  usedAt: number
}

/** A stretch of time in which a tool, an undo or a redo may have changed files. */
export interface Window {
  id: number
  turn: number
  kind: 'files' | 'command' | Direction
  /** Places in the order of the project's events, which no change of the clock can upset. */
  opened: number
  closed: number | null
  openedAt: number
  /** The last time at which it is known to have been going on. */
  aliveAt: number
  /** A tool's `Checkpoint`, or the changes that a restoration is to take back. */
  intent: Hash
  /** The changes that it made, once they are known. */
  outcome: Hash | null
}

export function isPastRetention({ expired, usedAt }: Turn, { days }: Limits): boolean {
  return expired === 1 || Date.now() - usedAt > days * dayMs
}

export function isOfTool({ kind }: Window): boolean {
  return kind === 'files' || kind === 'command'
}

const turns = `SELECT id, turn_id AS turnId, undone, expired, started_at AS startedAt, used_at AS usedAt
  FROM checkpoint_turns WHERE project_id = ?`
const windows = `SELECT id, turn, kind, opened, closed, opened_at AS openedAt, alive_at AS aliveAt, intent, outcome
  FROM checkpoint_windows`
const turnsOfConversation = 'SELECT id FROM checkpoint_turns WHERE project_id = ? AND conversation_id = ?'

/** One project's turns and windows. Its times are the real clock's, because they are compared with those of files. */
export class Ledger {
  readonly #database: Database
  readonly #projectId: string
  #place: number

  /** A window that is still open has lost its watcher, so it is closed here, at its last heartbeat. */
  constructor(database: Database, projectId: string) {
    this.#database = database
    this.#projectId = projectId
    const sql = 'SELECT max(coalesce(closed, opened)) AS place FROM checkpoint_windows WHERE project_id = ?'
    this.#place = (database.get<{ place: number | null }>(sql, projectId)?.place ?? 0) + 1
    database.run(
      'UPDATE checkpoint_windows SET closed = ? WHERE project_id = ? AND closed IS NULL',
      this.#place,
      projectId,
    )
  }

  turn(id: number): Turn | undefined {
    return this.#database.get(`${turns} AND id = ?`, this.#projectId, id)
  }

  findTurn(conversationId: string, turnId: string): Turn | undefined {
    return this.#database.get(
      `${turns} AND conversation_id = ? AND turn_id = ?`,
      this.#projectId,
      conversationId,
      turnId,
    )
  }

  /** Newest first. */
  turnsOf(conversationId: string): Turn[] {
    return this.#database.all(`${turns} AND conversation_id = ? ORDER BY id DESC`, this.#projectId, conversationId)
  }

  /** The last used first. */
  keptTurns(): Turn[] {
    return this.#database.all(`${turns} AND NOT expired ORDER BY used_at DESC, id DESC`, this.#projectId)
  }

  window(id: number): Window | undefined {
    return this.#database.get(`${windows} WHERE project_id = ? AND id = ?`, this.#projectId, id)
  }

  allWindows(): Window[] {
    return this.#database.all(`${windows} WHERE project_id = ?`, this.#projectId)
  }

  /** In the order in which they closed. */
  windowsOf(turn: number): Window[] {
    return this.#database.all(`${windows} WHERE turn = ? ORDER BY closed, id`, turn)
  }

  /** Those of a conversation that have no outcome yet. */
  unfinished(conversationId: string): Window[] {
    const sql = `${windows} WHERE outcome IS NULL AND turn IN (${turnsOfConversation} AND NOT expired) ORDER BY id`
    return this.#database.all(sql, this.#projectId, conversationId)
  }

  /** Those of other turns that were open at some time when this one was. */
  overlapping({ turn, opened, closed }: Window): Window[] {
    const sql = `${windows} WHERE project_id = ? AND turn != ? AND opened < ? AND (closed > ? OR closed IS NULL)`
    return this.#database.all(sql, this.#projectId, turn, closed ?? this.#place + 1, opened)
  }

  /** The conversation's latest undo whose turn is still undone. */
  latestUndo(conversationId: string): Window | undefined {
    const sql = `${windows} WHERE kind = 'undo' AND turn IN (${turnsOfConversation} AND undone) ORDER BY id DESC`
    return this.#database.get(sql, this.#projectId, conversationId)
  }

  /** Writes the intent of a tool, an undo or a redo, which must not start before this returns. */
  open(conversationId: string, turnId: string, kind: Window['kind'], intent: Hash, now: number): number {
    return this.#database.durably(() => {
      this.#database.run(
        `INSERT INTO checkpoint_turns (project_id, conversation_id, turn_id, started_at, used_at)
         VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO UPDATE SET used_at = ?4`,
        ...[this.#projectId, conversationId, turnId, now],
      )
      return this.#database.run(
        `INSERT INTO checkpoint_windows (project_id, turn, kind, opened, opened_at, alive_at, intent)
         SELECT ?1, id, ?4, ?5, ?6, ?6, ?7 FROM checkpoint_turns
         WHERE project_id = ?1 AND conversation_id = ?2 AND turn_id = ?3`,
        ...[this.#projectId, conversationId, turnId, kind, ++this.#place, now, intent],
      ).rowId
    })
  }

  beat(ids: number[]): void {
    const sql = 'UPDATE checkpoint_windows SET alive_at = ? WHERE id IN (SELECT value FROM json_each(?))'
    this.#database.run(sql, Date.now(), JSON.stringify(ids))
  }

  close(id: number, aliveAt: number): void {
    this.#database.run(
      'UPDATE checkpoint_windows SET closed = ?, alive_at = ? WHERE id = ?',
      ++this.#place,
      aliveAt,
      id,
    )
  }

  finish({ id, turn, kind }: Window, outcome: Hash): void {
    this.#database.transaction(() => {
      this.#database.run('UPDATE checkpoint_windows SET outcome = ? WHERE id = ?', outcome, id)
      this.#database.run('UPDATE checkpoint_turns SET undone = ? WHERE id = ?', Number(kind === 'undo'), turn)
    })
  }

  deleteWindow(id: number): void {
    this.#database.run('DELETE FROM checkpoint_windows WHERE id = ?', id)
  }

  /** A turn that changed files is remembered, so that an undo refuses rather than passes over it. */
  expire(id: number): void {
    if (this.windowsOf(id).length > 0) this.#database.run('UPDATE checkpoint_turns SET expired = 1 WHERE id = ?', id)
    else this.#database.run('DELETE FROM checkpoint_turns WHERE id = ?', id)
  }

  /** Its windows stay until they are pruned, because other turns may have overlapped with them. */
  forget(conversationId: string): void {
    this.#database.transaction(() => {
      for (const { id, closed } of this.unfinished(conversationId)) if (closed === null) this.close(id, Date.now())
      this.#database.run(
        `DELETE FROM checkpoint_turns WHERE id IN (${turnsOfConversation})`,
        this.#projectId,
        conversationId,
      )
    })
  }
}
