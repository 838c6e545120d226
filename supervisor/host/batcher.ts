/** Past this many unsent items, `backlog` asks the producer to wait. */
const highWater = 256

/** Sends the first item as soon as the thread has nothing else to do, and whatever gathers meanwhile as the next batch. */
export class Batcher<Item> {
  readonly #send: (batch: Item[]) => Promise<void>
  #items: Item[] = []
  #sending: Promise<void> | undefined

  constructor(send: (batch: Item[]) => Promise<void>) {
    this.#send = send
  }

  push(item: Item): void {
    this.#items.push(item)
    this.#sending ??= new Promise(setImmediate).then(() => this.#sendAll())
  }

  /** Resolves when the receiver has taken everything. */
  drained(): Promise<void> | undefined {
    return this.#sending
  }

  backlog(): Promise<void> | undefined {
    return this.#items.length > highWater ? this.#sending : undefined
  }

  /** Sends what has gathered, without waiting for the receiver to take the batch before. */
  async flush(): Promise<void> {
    // A receiver that throws has lost its own events; that is no fault of the sender's.
    if (this.#items.length > 0) await this.#send(this.#items.splice(0)).catch(() => {})
  }

  async #sendAll(): Promise<void> {
    while (this.#items.length > 0) await this.flush()
    this.#sending = undefined
  }
}
