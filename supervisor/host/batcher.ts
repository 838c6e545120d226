/** Past this many unsent items, `backlog` asks the producer to wait. */
const highWater = 256

/** Sends the first item at once, and whatever gathers meanwhile as the next batch. */
export class Batcher<Item> {
  readonly #send: (batch: Item[]) => Promise<void>
  readonly #paceMs: number
  #items: Item[] = []
  #sending: Promise<void> | undefined
  #hurried = false
  #endPause: (() => void) | undefined

  /** Each batch wakes another thread, so after one it pauses for `paceMs` unless somebody is waiting. */
  constructor(send: (batch: Item[]) => Promise<void>, paceMs: number) {
    this.#send = send
    this.#paceMs = paceMs
  }

  push(item: Item): void {
    this.#items.push(item)
    this.#sending ??= new Promise(setImmediate).then(() => this.#sendAll())
  }

  /** Resolves when the receiver has taken everything. */
  drained(): Promise<void> | undefined {
    this.#hurried = this.#sending !== undefined
    this.#endPause?.()
    return this.#sending
  }

  backlog(): Promise<void> | undefined {
    return this.#items.length > highWater ? this.drained() : undefined
  }

  /** Sends what has gathered, without waiting for the receiver to take the batch before. */
  async flush(): Promise<void> {
    // A receiver that throws has lost its own events; that is no fault of the sender's.
    if (this.#items.length > 0) await this.#send(this.#items.splice(0)).catch(() => {})
  }

  async #sendAll(): Promise<void> {
    while (this.#items.length > 0) {
      await this.flush()
      if (this.#paceMs > 0 && !this.#hurried) await this.#pause()
    }
    this.#sending = undefined
    this.#hurried = false
  }

  #pause(): Promise<void> {
    return new Promise((resolve) => {
      this.#endPause = resolve
      setTimeout(resolve, this.#paceMs)
    })
  }
}
