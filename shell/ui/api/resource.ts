import { type Signal, signal } from '@preact/signals'
import { type FaultData, toFault } from '../../../contracts/fault.ts'

/** Something fetched. It keeps its last value while it is fetched again, and a slow answer never replaces a newer one. */
export class Resource<Value> {
  readonly data: Signal<Value | undefined> = signal()
  readonly fault: Signal<FaultData | undefined> = signal()
  readonly #fetch: () => Promise<Value>
  #latest = 0

  constructor(fetch: () => Promise<Value>) {
    this.#fetch = fetch
    void this.refresh()
  }

  readonly refresh = async (): Promise<void> => {
    const attempt = ++this.#latest
    try {
      const data = await this.#fetch()
      if (attempt !== this.#latest) return
      this.data.value = data
      this.fault.value = undefined
    } catch (error) {
      if (attempt === this.#latest) this.fault.value = toFault(error)
    }
  }
}
