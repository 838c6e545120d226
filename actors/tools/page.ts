import { mostResultCharacters } from './tool.ts'

const mostPageCharacters = mostResultCharacters - 1000

export interface PageRequest {
  offset: number
  limit: number
  column: number
}

/** Picks one page out of text that arrives in pieces, holding no more than the page. Lines and columns count from 1. */
export class Page {
  text = ''
  /** Where the text so far ends. */
  line = 1
  column = 1
  /** Whether there is more after the page, which then starts at `line` and `column`. */
  full = false
  readonly #request: PageRequest

  constructor(request: PageRequest) {
    this.#request = request
  }

  add(piece: string): void {
    for (let start = 0; start < piece.length && !this.full; ) {
      const end = piece.indexOf('\n', start) + 1 || piece.length
      if (this.line >= this.#request.offset) this.#take(piece.slice(start, end))
      if (this.full) return
      const endsLine = piece[end - 1] === '\n'
      this.line += endsLine ? 1 : 0
      this.column = endsLine ? 1 : this.column + end - start
      start = end
    }
  }

  /** Takes what belongs to the page of one line, or of a part of it. */
  #take(part: string): void {
    const { offset, limit, column } = this.#request
    const skipped = this.line === offset ? Math.max(0, column - this.column) : 0
    const room = mostPageCharacters - this.text.length
    this.full = this.line >= offset + limit || part.length - skipped > room
    if (!this.full) this.text += part.slice(skipped)
    else if (this.line === offset) this.#cutLine(part, skipped, room)
    else [this.text, this.column] = [this.text.slice(0, this.text.lastIndexOf('\n') + 1), 1]
  }

  #cutLine(part: string, skipped: number, room: number): void {
    const taken = part.slice(skipped, skipped + room).replace(/[\ud800-\udbff]$/, '')
    this.text += taken
    this.column += skipped + taken.length
  }
}
