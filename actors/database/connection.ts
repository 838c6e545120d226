import { DatabaseSync, type StatementSync } from 'node:sqlite'
import { asStorageFault } from './storage-fault.ts'

/** Well under the watchdog's patience, because waiting for a lock blocks the thread. */
const busyTimeoutMs = 3000

interface PendingWrite {
  write(): void
  done(error?: unknown): void
}

/** One thread's link to one SQLite file. Actors use it through a `Database`. */
export class Connection {
  readonly path: string
  readonly #sqlite: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()
  #pending: PendingWrite[] = []

  constructor(path: string) {
    this.path = path
    this.#sqlite = this.#guard(() => new DatabaseSync(path, { timeout: busyTimeoutMs }))
    try {
      this.exec('PRAGMA synchronous = NORMAL')
    } catch (error) {
      this.close()
      throw error
    }
  }

  exec(sql: string): void {
    this.#guard(() => this.#sqlite.exec(sql))
  }

  use<Result>(sql: string, run: (statement: StatementSync) => Result): Result {
    return this.#guard(() => {
      let statement = this.#statements.get(sql)
      if (!statement) {
        statement = this.#sqlite.prepare(sql)
        this.#statements.set(sql, statement)
      }
      return run(statement)
    })
  }

  transaction<Result>(work: () => Result): Result {
    if (this.#sqlite.isTransaction) return work()
    this.exec('BEGIN IMMEDIATE')
    try {
      const result = work()
      this.exec('COMMIT')
      return result
    } finally {
      if (this.#sqlite.isTransaction) this.exec('ROLLBACK')
    }
  }

  soon(pending: PendingWrite): void {
    if (this.#pending.push(pending) === 1) setImmediate(() => this.#commitPending())
  }

  close(): void {
    if (this.#sqlite.isOpen) this.#sqlite.close()
  }

  #commitPending(): void {
    const batch = this.#pending
    this.#pending = []
    let failure: unknown
    try {
      this.transaction(() => {
        for (const { write } of batch) write()
      })
    } catch (error) {
      failure = error
    }
    for (const { done } of batch) done(failure)
  }

  #guard<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw asStorageFault(error, this.path)
    }
  }
}
