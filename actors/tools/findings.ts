import path from 'node:path'
import { withoutLandlockNotice } from '../processes/landlock.ts'
import { isWithin } from '../processes/paths.ts'
import { rightTo, type Space } from '../processes/space.ts'
import { decodeText } from './decode-text.ts'

const mostResults = 1000

/** Reads ripgrep's `path NUL number:text LF`, or `path NUL` for names alone, and drops whatever is hidden. */
export class Findings {
  readonly #results: { file: string; match: string }[] = []
  readonly #space: Space
  readonly #hasText: boolean
  readonly #wanted: (file: string) => boolean
  #rest: Buffer = Buffer.alloc(0)

  constructor(space: Space, hasText: boolean, wanted: (file: string) => boolean) {
    this.#wanted = wanted
    this.#space = space
    this.#hasText = hasText
  }

  get full(): boolean {
    return this.#results.length > mostResults
  }

  get files(): string[] {
    return this.#results.map(({ file }) => path.resolve(this.#space.folder, file))
  }

  /** What was printed besides results. */
  get complaint(): string {
    return withoutLandlockNotice(this.#rest.toString()).trim()
  }

  add(bytes: Buffer): void {
    if (!this.full) this.#rest = Buffer.concat([this.#rest, bytes])
    while (!this.full) {
      const nameEnd = this.#rest.indexOf(0)
      const end = this.#hasText && nameEnd >= 0 ? this.#rest.indexOf('\n', nameEnd) : nameEnd
      if (end < 0) break
      this.#take(this.#rest.toString('utf8', 0, nameEnd), this.#rest.subarray(nameEnd + 1, end))
      this.#rest = this.#rest.subarray(end + 1)
    }
  }

  #take(name: string, match: Buffer): void {
    const { folder } = this.#space
    // Every path is absolute. Whole lines before it are notices, such as that a binary file matches.
    const file = name.replace(/^.*\n(?=\/|\w:\\)/s, '')
    if (!path.isAbsolute(file) || rightTo(this.#space, file) === 'hidden' || !this.#wanted(file)) return
    this.#results.push({
      file: isWithin(folder, file) ? path.relative(folder, file) : file,
      match: this.#hasText ? `:${decodeText(match).trimEnd()}` : '',
    })
  }

  toString(): string {
    const sorted = this.#results
      .slice(0, mostResults)
      .sort((one, other) => Number(one.file > other.file) - Number(one.file < other.file))
    const note = this.full ? [`[The search stops at ${mostResults} results; narrow it]`] : []
    return [...new Set(sorted.map(({ file, match }) => file + match)), ...note].join('\n')
  }
}
