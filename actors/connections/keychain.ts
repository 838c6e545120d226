import type { AsyncEntry } from '@napi-rs/keyring'
import { connectionFault } from '../../contracts/connection.ts'
import { messageOf } from '../../contracts/fault.ts'
import { abortable } from '../../supervisor/when-aborted.ts'
import type { KeyStore } from './key-store.ts'

/** Long enough for a person to answer the system's prompt to unlock it. */
const patienceMs = 60_000

/** The system's keychain. The entries of each data folder are its own. */
export class Keychain implements KeyStore {
  readonly #home: string
  /** The key under an id never changes, and each read may prompt the user. */
  readonly #read = new Map<string, string>()

  constructor(home: string) {
    this.#home = home
  }

  exists(): Promise<boolean> {
    return this.get('probe').then(
      () => true,
      () => false,
    )
  }

  async get(id: string): Promise<string | undefined> {
    const key = this.#read.get(id) ?? (await this.#use(id, (entry) => entry.getPassword()))
    if (key) this.#read.set(id, key)
    return key ?? undefined
  }

  set(id: string, key: string): Promise<void> {
    return this.#use(id, (entry) => entry.setPassword(key))
  }

  async delete(id: string): Promise<void> {
    this.#read.delete(id)
    await this.#use(id, (entry) => entry.deleteCredential())
  }

  async #use<Result>(id: string, work: (entry: AsyncEntry) => Promise<Result>): Promise<Result> {
    try {
      const { AsyncEntry } = await import('@napi-rs/keyring')
      // Unpinned, it falls back to the kernel's keyring, which commands can read and a reboot empties.
      const entry = new AsyncEntry('Troupe', `${id} in ${this.#home}`, { linux: { store: 'secret-service' } })
      return await abortable(work(entry), AbortSignal.timeout(patienceMs))
    } catch (error) {
      throw connectionFault('keychainUnavailable', { reason: messageOf(error).split('\n')[0] ?? '' })
    }
  }
}
