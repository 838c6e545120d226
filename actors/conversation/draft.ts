import type { TextEvent } from '../../contracts/turn.ts'
import type { Reply, ReplySink } from '../model/types.ts'
import type { StoredCall } from './store/journal.ts'
import type { Store } from './store/store.ts'

/** Who hears a draft, and learns if it could not be stored. */
export interface DraftListener {
  tell(event: TextEvent): void
  backlog(): Promise<void> | undefined
  fail(error: unknown): void
}

/** One reply as it streams. Nothing is shown until it is stored, so what a person has seen survives a crash. */
export class Draft implements ReplySink {
  readonly #store: Store
  readonly #turnId: string
  readonly #listener: DraftListener
  readonly #whole = { text: '', reasoning: '' }
  #unsaved: TextEvent[] = []
  #messageId: number | undefined
  #position = 0
  #ended = false

  constructor(store: Store, turnId: string, listener: DraftListener) {
    this.#store = store
    this.#turnId = turnId
    this.#listener = listener
  }

  get isEmpty(): boolean {
    return !this.#whole.text && !this.#whole.reasoning
  }

  text(piece: string): void {
    this.#add('text', piece)
  }

  reasoning(piece: string): void {
    this.#add('reasoning', piece)
  }

  backlog(): Promise<void> | undefined {
    return this.#listener.backlog()
  }

  /** Stores the reply whole, with its calls; or, without one, as much as had come. */
  end(reply?: Reply): StoredCall[] {
    if (this.#ended) return []
    this.#ended = true
    if (this.isEmpty && !reply) return []
    const { database, journal } = this.#store
    const calls = database.transaction(() => {
      const messageId = this.#messageId ?? journal.startReply(this.#turnId)
      journal.endReply(messageId, this.#whole.text, this.#whole.reasoning, reply?.opaque)
      return reply?.calls.map((call) => journal.addCall(messageId, call)) ?? []
    })
    this.#show()
    return calls
  }

  #add(type: TextEvent['type'], text: string): void {
    if (!text) return
    this.#whole[type] += text
    const last = this.#unsaved.at(-1)
    if (last?.type === type) last.text += text
    else if (this.#unsaved.push({ type, text }) === 1) this.#saveSoon()
  }

  #saveSoon(): void {
    const { database, journal } = this.#store
    let messageId = this.#messageId
    database.soon(
      () => {
        if (this.#ended) return
        messageId ??= journal.startReply(this.#turnId)
        for (const piece of this.#unsaved) journal.addPiece(messageId, this.#position++, piece)
      },
      (error) => {
        if (this.#ended) return
        if (error) return this.#listener.fail(error)
        this.#messageId = messageId
        this.#show()
      },
    )
  }

  #show(): void {
    for (const event of this.#unsaved) this.#listener.tell(event)
    this.#unsaved = []
  }
}
