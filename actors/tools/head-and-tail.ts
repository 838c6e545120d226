/** Gathers text in bounded memory: past its limit it keeps the start and the end, and counts the rest. */
export class HeadAndTail {
  readonly #tailLimit: number
  readonly #headLimit: number
  #head = ''
  #tail = ''
  #length = 0

  constructor(limit: number) {
    this.#tailLimit = Math.floor(limit / 10)
    this.#headLimit = limit - this.#tailLimit
  }

  add(text: string): void {
    const room = this.#headLimit - this.#head.length
    this.#length += text.length
    this.#head += text.slice(0, room)
    this.#tail += text.slice(room)
    if (this.#tail.length > 2 * this.#tailLimit) this.#tail = this.#tail.slice(-this.#tailLimit)
  }

  toString(): string {
    const tail = this.#tail.slice(-this.#tailLimit)
    const dropped = this.#length - this.#head.length - tail.length
    return this.#head + (dropped > 0 ? `\n[${dropped} characters were not kept]\n` : '') + tail
  }
}
