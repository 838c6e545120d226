import { connectionFault, type KeyStoreStatus } from '../../contracts/connection.ts'
import { Fault } from '../../contracts/fault.ts'
import { newId } from '../../contracts/id.ts'
import { KeyFile } from './key-file.ts'
import { Keychain } from './keychain.ts'

/** Where one key is. Each saved key gets a new id, so a crash can never leave it paired with another address. */
export interface KeyPlace {
  store: KeyStoreStatus['kind']
  id: string
}

/** The keys of one data folder. Each is read from the store that it was saved in, whichever is in use now. */
export class Keys {
  readonly #stores: { keychain: Keychain; file: KeyFile }

  constructor(home: string) {
    this.#stores = { keychain: new Keychain(home), file: new KeyFile(home) }
  }

  async status(): Promise<KeyStoreStatus> {
    const value = process.env.TROUPE_KEY_STORE
    if (value && value !== 'file' && value !== 'keychain') throw connectionFault('unknownKeyStore', { value })
    const inKeychain = value ? value === 'keychain' : await this.#stores.keychain.exists()
    return inKeychain ? { kind: 'keychain' } : { kind: 'file', path: this.#stores.file.path }
  }

  async add(name: string, key: string): Promise<KeyPlace> {
    const place = { store: (await this.status()).kind, id: `${name} (${newId()})` }
    await this.#stores[place.store].set(place.id, key)
    return place
  }

  async read(name: string, { store, id }: KeyPlace): Promise<string> {
    const key = await this.#stores[store].get(id)
    if (key === undefined) throw connectionFault('keyLost', { name })
    return key
  }

  /** Resolves with the fault to report if the key is still there. */
  async discard(name: string, { store, id }: KeyPlace): Promise<Fault | undefined> {
    try {
      await this.#stores[store].delete(id)
      return undefined
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      return connectionFault('keyLeft', { name, place: store === 'file' ? this.#stores.file.path : 'the keychain' })
    }
  }
}
