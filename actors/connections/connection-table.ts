import { type ConnectionSettings, connectionFault } from '../../contracts/connection.ts'
import type { Database } from '../database/database.ts'
import type { KeyPlace } from './keys.ts'

export interface StoredConnection {
  name: string
  settings: ConnectionSettings
  isDefault: boolean
  key: KeyPlace | undefined
}

interface Row {
  name: string
  settings: string
  is_default: number
  key_store: KeyPlace['store'] | null
  key_id: string
}

export class ConnectionTable {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  all(): StoredConnection[] {
    return this.#database.all<Row>('SELECT * FROM connections ORDER BY name').map((row) => ({
      name: row.name,
      settings: JSON.parse(row.settings),
      isDefault: row.is_default === 1,
      key: row.key_store ? { store: row.key_store, id: row.key_id } : undefined,
    }))
  }

  /** The connection of this name or, without one, the default. */
  get(name: string | undefined): StoredConnection {
    const all = this.all()
    const found = all.find((connection) => (name === undefined ? connection.isDefault : connection.name === name))
    if (found) return found
    throw name === undefined
      ? connectionFault(all.some(({ settings }) => settings.protocol !== 'openai-images') ? 'noDefault' : 'none')
      : connectionFault('notFound', { name })
  }

  put({ name, settings, isDefault, key }: StoredConnection): void {
    const values = [name, JSON.stringify(settings), Number(isDefault), key?.store ?? null, key?.id ?? null]
    this.#database.durably(() => {
      if (isDefault) this.#database.run('UPDATE connections SET is_default = 0')
      this.#database.run('REPLACE INTO connections VALUES (?, ?, ?, ?, ?)', ...values)
    })
  }

  delete(name: string): void {
    this.#database.durably(() => this.#database.run('DELETE FROM connections WHERE name = ?', name))
  }
}
