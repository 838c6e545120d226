import crypto from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { checkpointFault } from '../../contracts/checkpoint.ts'
import { storageFault } from '../../contracts/storage.ts'
import { Connection } from '../database/connection.ts'
import { Database } from '../database/database.ts'
import { migrate } from '../database/migrate.ts'
import { asStorageFault } from '../database/storage-fault.ts'
import type { Entry, Hash, Tree } from './entry.ts'

const createObjects = `
  CREATE TABLE objects (hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL) STRICT;
  CREATE TABLE notes (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;
`

/** Hashes arrive in no order, so a first checkpoint slows down badly unless their whole index fits the cache. */
const settings = `
  PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL;
  PRAGMA cache_size = -48000; PRAGMA journal_size_limit = 16000000;
`

const batchBytes = 8_000_000

interface Notes {
  /** The tree of the last scan, whose stamps spare the next one from reading. */
  latest: Hash
  prunedAt: number
  prunedBytes: number
}

export function hashOf(bytes: Uint8Array | string): Hash {
  return crypto.hash('sha256', bytes, 'base64url')
}

/** One project's file contents, trees and lists of changes, each kept once under its hash, in a file of their own. */
export class Store {
  readonly #file: string
  readonly #signal: AbortSignal
  #opened: { connection: Connection; database: Database } | undefined
  #batch = new Map<Hash, Uint8Array>()
  #batchBytes = 0
  #latestTrees = new Map<Hash, Tree>()

  constructor(folder: string, signal: AbortSignal) {
    this.#file = path.join(folder, 'contents.db')
    this.#signal = signal
    signal.addEventListener('abort', () => this.#close(), { once: true })
  }

  /** What is put is safe, and can be read back, only after `commit`. */
  put(bytes: Uint8Array): Hash {
    const hash = hashOf(bytes)
    this.#batch.set(hash, bytes)
    this.#batchBytes += bytes.length
    if (this.#batchBytes > batchBytes) this.commit()
    return hash
  }

  putTree({ rules, entries }: Tree): Hash {
    return this.put(Buffer.from(JSON.stringify([rules, [...entries]])))
  }

  /** Puts a value and commits. */
  save(value: unknown): Hash {
    const hash = this.put(Buffer.from(JSON.stringify(value)))
    this.commit()
    return hash
  }

  commit(notes: Partial<Notes> = {}): void {
    const [batch, bytes] = [this.#batch, this.#batchBytes]
    this.#batch = new Map()
    this.#batchBytes = 0
    const database = this.#database
    this.#guard(() => this.#expectRoomFor(bytes))
    database.durably(() => {
      for (const [hash, bytes] of batch)
        database.run("INSERT OR IGNORE INTO objects VALUES (?, coalesce(?, x''))", hash, bytes)
      for (const [name, value] of Object.entries(notes)) database.run('REPLACE INTO notes VALUES (?, ?)', name, value)
    })
  }

  /** Makes a scan the latest, and keeps its trees in memory in place of the last one's. */
  commitScan(latest: Hash, trees: Map<Hash, Tree>): void {
    this.commit(latest === this.note('latest') ? {} : { latest })
    this.#latestTrees = trees
  }

  note<Name extends keyof Notes>(name: Name): Notes[Name] | undefined {
    return this.#database.get<{ value: Notes[Name] }>('SELECT value FROM notes WHERE name = ?', name)?.value
  }

  /** Undefined if it is not there. */
  sizeOf(hash: Hash): number | undefined {
    return this.#database.get<{ size: number }>('SELECT length(bytes) AS size FROM objects WHERE hash = ?', hash)?.size
  }

  has(hash: Hash): boolean {
    return this.sizeOf(hash) !== undefined
  }

  read(hash: Hash): Uint8Array {
    const row = this.#database.get<{ bytes: Uint8Array }>('SELECT bytes FROM objects WHERE hash = ?', hash)
    if (!row || hashOf(row.bytes) !== hash) throw checkpointFault('missing', { path: this.#file })
    return row.bytes
  }

  load<Value>(hash: Hash): Value {
    return JSON.parse(new TextDecoder().decode(this.read(hash)))
  }

  tree(hash: Hash): Tree {
    const remembered = this.#latestTrees.get(hash)
    if (remembered) return remembered
    const [rules, entries] = this.load<[string, [string, Entry][]]>(hash)
    return { rules, entries: new Map(entries) }
  }

  /** Some of the hashes that sort after this one; none at the end. */
  hashesAfter(hash: Hash): Hash[] {
    const sql = 'SELECT hash FROM objects WHERE hash > ? ORDER BY hash LIMIT 50'
    return this.#database.all<{ hash: Hash }>(sql, hash).map((row) => row.hash)
  }

  delete(hashes: Hash[]): void {
    this.#database.run('DELETE FROM objects WHERE hash IN (SELECT value FROM json_each(?))', JSON.stringify(hashes))
  }

  /** Gives some free space back to the disk, and says whether there is more. */
  shrink(): boolean {
    const { connection, database } = this.#open()
    connection.exec('PRAGMA incremental_vacuum(2000); PRAGMA wal_checkpoint(TRUNCATE)')
    return database.get('SELECT 1 FROM pragma_freelist_count WHERE freelist_count > 0') !== undefined
  }

  get bytes(): number {
    const sql = 'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size'
    return this.#database.get<{ bytes: number }>(sql)?.bytes ?? 0
  }

  /** Lets go of a file that someone has deleted, so that nothing more is saved into the void. */
  refresh(): void {
    if (!fs.existsSync(this.#file)) this.#close()
  }

  destroy(): void {
    this.#close()
    this.#guard(() => fs.rmSync(path.dirname(this.#file), { recursive: true, force: true }))
  }

  get #database(): Database {
    return this.#open().database
  }

  #open(): { connection: Connection; database: Database } {
    if (this.#opened) return this.#opened
    this.#signal.throwIfAborted()
    this.#guard(() => {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 })
      if (!fs.existsSync(this.#file)) fs.writeFileSync(this.#file, '', { mode: 0o600 })
    })
    const connection = new Connection(this.#file)
    try {
      connection.exec(settings)
      migrate(connection, [createObjects])
    } catch (error) {
      connection.close()
      throw error
    }
    this.#opened = { connection, database: new Database(connection, this.#signal) }
    return this.#opened
  }

  /** Bytes are written twice, by way of the log. As much again stays free, so that chats can still be stored. */
  #expectRoomFor(bytes: number): void {
    const { blocks, bavail, bsize } = fs.statfsSync(this.#file)
    if (blocks > 0 && bavail * bsize < 4 * bytes) throw storageFault('full', { path: this.#file })
  }

  #close(): void {
    this.#opened?.connection.close()
    this.#opened = undefined
    this.#latestTrees = new Map()
  }

  #guard(work: () => void): void {
    try {
      work()
    } catch (error) {
      throw asStorageFault(error, this.#file)
    }
  }
}
