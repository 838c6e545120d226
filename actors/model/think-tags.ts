import type { ReplySink } from './types.ts'

const opening = '<think>'
const closing = '</think>'
const longestLead = 100

/** Sends a `<think>` block at the very start of a reply to `reasoning`, however its tags are split into pieces. */
export class ThinkTags {
  /** Whether the reply began with such a block. */
  found = false
  readonly #sink: Pick<ReplySink, 'text' | 'reasoning'>
  #place: 'start' | 'inside' | 'after' | 'answer' = 'start'
  /** What may yet turn out to be part of a tag. */
  #held = ''

  constructor(sink: Pick<ReplySink, 'text' | 'reasoning'>) {
    this.#sink = sink
  }

  write(piece: string): void {
    const text = this.#held + piece
    this.#held = ''
    if (this.#place === 'start') this.#atStart(text)
    else if (this.#place === 'inside') this.#inside(text)
    else this.#answer(this.#place === 'after' ? text.replace(/^[\r\n]+/, '') : text)
  }

  flush(): void {
    const text = this.#held
    this.#held = ''
    if (this.#place !== 'inside') this.#answer(text)
    else if (text) this.#sink.reasoning(text)
  }

  #atStart(text: string): void {
    const lead = text.trimStart()
    if (text.length - lead.length > longestLead) this.#answer(text)
    else if (lead.startsWith(opening)) {
      this.found = true
      this.#place = 'inside'
      this.#inside(lead.slice(opening.length))
    } else if (opening.startsWith(lead)) this.#held = text
    else this.#answer(text)
  }

  #inside(text: string): void {
    const end = text.indexOf(closing)
    const lastTag = text.lastIndexOf('<')
    const safe = end >= 0 ? end : lastTag >= 0 && closing.startsWith(text.slice(lastTag)) ? lastTag : text.length
    if (safe > 0) this.#sink.reasoning(text.slice(0, safe))
    if (end < 0) this.#held = text.slice(safe)
    else {
      this.#place = 'after'
      this.write(text.slice(end + closing.length))
    }
  }

  #answer(text: string): void {
    if (!text) return
    this.#place = 'answer'
    this.#sink.text(text)
  }
}
