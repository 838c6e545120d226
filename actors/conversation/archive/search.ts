import fs from 'node:fs'
import type { SearchHit } from '../../../contracts/archive.ts'
import type { Fault } from '../../../contracts/fault.ts'
import { storageFault } from '../../../contracts/storage.ts'
import { catchUp } from './catch-up.ts'
import { excerpt } from './excerpt.ts'
import { deleteIndexFile, IndexFile } from './index-file.ts'
import type { Listing, Source } from './source.ts'
import { fold, matches, type Query } from './terms.ts'

const messageHitsInConversation = 2

type Titled = Listing & { foldedTitle: string }

/** Finds text in all conversations. Titles are few, and are searched in memory. */
export class Search {
  readonly #source: Source
  readonly #file: string
  readonly #signal: AbortSignal
  #index: IndexFile | undefined
  /** The latest first. */
  #conversations = new Map<string, Titled>()
  #caughtUpWith: number | undefined
  #line: Promise<unknown> = Promise.resolve()

  constructor(source: Source, file: string, signal: AbortSignal) {
    this.#source = source
    this.#file = file
    this.#signal = signal
    signal.addEventListener('abort', () => this.#index?.close())
  }

  find(query: Query, limit: number): Promise<SearchHit[]> {
    return this.#whenCaughtUp((index) => {
      const messages = this.#inMessages(index, query, limit)
      const titles = this.#inTitles(query, Math.max(Math.ceil(limit / 2), limit - messages.length))
      return [...titles, ...messages].slice(0, limit)
    })
  }

  catchUp(): Promise<void> {
    return this.#whenCaughtUp(() => {})
  }

  /** Wipes what has been deleted, if there is an index to hold it. */
  async tidy(): Promise<void> {
    if (fs.existsSync(this.#file)) await this.catchUp()
  }

  /** One at a time. An index that proves damaged is built again. */
  #whenCaughtUp<Result>(use: (index: IndexFile) => Result): Promise<Result> {
    const attempt = async (): Promise<Result> => use(await this.#currentIndex())
    const result = this.#line.then(attempt).catch((error: unknown) => {
      if (!storageFault.is(error, 'damaged') || (error as Fault).details.path !== this.#file) throw error
      this.#discard()
      return attempt()
    })
    this.#line = result.catch(() => {})
    return result
  }

  async #currentIndex(): Promise<IndexFile> {
    this.#signal.throwIfAborted()
    if (!fs.existsSync(this.#file)) this.#discard()
    const version = this.#source.version()
    if (this.#index && version === this.#caughtUpWith) return this.#index
    const listed = this.#source.conversations()
    this.#index ??= new IndexFile(this.#file)
    if (!this.#index.prepare() || !(await catchUp(this.#source, this.#index, listed, this.#signal))) {
      this.#discard()
      return this.#currentIndex()
    }
    this.#conversations = new Map(listed.map((one) => [one.id, { ...one, foldedTitle: fold(one.title) }]))
    this.#caughtUpWith = version
    return this.#index
  }

  #discard(): void {
    this.#index?.close()
    this.#index = undefined
    this.#caughtUpWith = undefined
    deleteIndexFile(this.#file)
  }

  #inTitles(query: Query, limit: number): SearchHit[] {
    const found = this.#conversations.values().filter(({ foldedTitle }) => matches(foldedTitle, query))
    return [...found.take(limit)].flatMap((conversation) => {
      const words = excerpt(conversation.title, query)
      return words ? { ...placeOf(conversation), turnId: null, role: null, ...words, at: conversation.updatedAt } : []
    })
  }

  #inMessages(index: IndexFile, query: Query, limit: number): SearchHit[] {
    const hits = new Map<string, SearchHit>()
    const counts = new Map<string, number>()
    index.find(query.expression, (id, conversationId) => {
      const count = counts.get(conversationId) ?? 0
      const conversation = this.#conversations.get(conversationId)
      const entry = count < messageHitsInConversation && index.entry(id)
      const words = entry && excerpt(entry.text, query)
      if (!words || !conversation) return true
      counts.set(conversationId, count + 1)
      // Branches and archived copies repeat their originals, and one hit stands for all of them.
      const message = `${entry.at} ${entry.role} ${entry.text}`
      const hit = { ...placeOf(conversation), turnId: entry.turnId, role: entry.role, ...words, at: entry.at }
      if (hits.get(message)?.archived !== false) hits.set(message, hit)
      return hits.size < limit
    })
    return [...hits.values()].sort((a, b) => b.at - a.at)
  }
}

function placeOf({ id, title, archived }: Listing): Pick<SearchHit, 'conversationId' | 'title' | 'archived'> {
  return { conversationId: id, title, archived: archived === 1 }
}
