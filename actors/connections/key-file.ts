import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod/mini'
import { connectionFault } from '../../contracts/connection.ts'
import { asStorageFault } from '../database/storage-fault.ts'
import { parseJson } from '../model/json.ts'
import type { KeyStore } from './key-store.ts'

const KeysById = z.record(z.string(), z.string())

/** `keys.json` in the data folder, which only its owner can read. */
export class KeyFile implements KeyStore {
  readonly path: string

  constructor(home: string) {
    this.path = path.join(home, 'keys.json')
  }

  async get(id: string): Promise<string | undefined> {
    return this.#read()[id]
  }

  async set(id: string, key: string): Promise<void> {
    this.#write({ ...this.#read(), [id]: key })
  }

  async delete(id: string): Promise<void> {
    const { [id]: deleted, ...others } = this.#read()
    if (deleted !== undefined) this.#write(others)
  }

  #read(): Record<string, string> {
    let text: string
    try {
      text = new TextDecoder().decode(fs.readFileSync(this.path))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {}
      throw asStorageFault(error, this.path)
    }
    const { data } = KeysById.safeParse(parseJson(text))
    if (!data) throw connectionFault('keyFileDamaged', { path: this.path })
    return data
  }

  #write(keys: Record<string, string>): void {
    const partial = `${this.path}.partial`
    try {
      // One that a crash left would keep its own permissions.
      fs.rmSync(partial, { force: true })
      fs.writeFileSync(partial, `${JSON.stringify(keys, null, 2)}\n`, { mode: 0o600, flag: 'wx', flush: true })
      fs.renameSync(partial, this.path)
    } catch (error) {
      throw asStorageFault(error, this.path)
    }
  }
}
