import type { SQLInputValue } from 'node:sqlite'
import type { Connection } from './connection.ts'

/** An actor's view of its thread's connection. A crashed incarnation that is still running cannot write through it. */
export class Database {
  readonly #connection: Connection
  readonly #signal: AbortSignal | undefined

  constructor(connection: Connection, signal?: AbortSignal) {
    this.#connection = connection
    this.#signal = signal
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#connection.use(sql, (statement) => statement.get(...values)) as Row | undefined
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#connection.use(sql, (statement) => statement.all(...values)) as Row[]
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number; rowId: number } {
    this.#signal?.throwIfAborted()
    const { changes, lastInsertRowid } = this.#connection.use(sql, (statement) => statement.run(...values))
    return { changes: Number(changes), rowId: Number(lastInsertRowid) }
  }

  /** All or nothing. Once it returns, the change survives the death of the process. */
  transaction<Result>(work: () => Result): Result {
    return this.#connection.transaction(work)
  }

  /** A transaction that also survives a power cut: for what a user gave us, and for the intent of a side effect. */
  durably<Result>(work: () => Result): Result {
    return this.#transactionWith('synchronous', 'FULL', 'NORMAL', work)
  }

  /** A transaction that overwrites what it deletes. */
  erasing<Result>(work: () => Result): Result {
    return this.#transactionWith('secure_delete', 'ON', 'OFF', work)
  }

  /** Shares one transaction with all that this thread writes in this turn of its event loop, then calls `done`. */
  soon(write: () => void, done: (error?: unknown) => void): void {
    const alive = (): boolean => !this.#signal?.aborted
    this.#connection.soon({ write: () => alive() && write(), done: (error) => alive() && done(error) })
  }

  #transactionWith<Result>(pragma: string, value: string, usual: string, work: () => Result): Result {
    this.#connection.exec(`PRAGMA ${pragma} = ${value}`)
    try {
      return this.transaction(work)
    } finally {
      this.#connection.exec(`PRAGMA ${pragma} = ${usual}`)
    }
  }
}
