import iconv from 'iconv-lite'
import { toolFault } from '../../contracts/tool-faults.ts'
import { withLineFeeds } from './text.ts'
import { decodeExactly, encodeFor, type TextFile } from './text-file.ts'

export interface Replacement {
  oldText: string
  newText: string
  all?: boolean | undefined
}

/** A stretch of the file's exact text, and what takes its place. */
interface Splice {
  start: number
  end: number
  text: string
}

const lineEnding = /\r\n?|\n/g
const mostMatches = 100_000

/** The file's bytes after an edit. Any line ending matches any other, and only bytes whose text changes are touched. */
export function replaceText(file: TextFile, { oldText, newText, all }: Replacement): { bytes: Buffer; count: number } {
  const plain = withLineFeeds(file.text)
  const [before, after] = spelledAsIn(plain, withLineFeeds(oldText), withLineFeeds(newText))
  if (before === after) throw toolFault('sameText')
  const matches = matchesOf(plain, before, all ? before.length : 1)
  const count = matches.length
  if (count === 0) throw toolFault('noMatch', { path: file.path })
  if (count > mostMatches) throw toolFault('tooManyMatches', { path: file.path, limit: mostMatches })
  if (count > 1 && !all) throw toolFault('manyMatches', { path: file.path, count })

  const [lead, trail] = sharedEnds(before, after)
  const lines = after.slice(lead, after.length - trail).split('\n')
  const walker = new Walker(file.text)
  const splices = matches.map((match): Splice => {
    const start = walker.advanceTo(match + lead)
    const end = walker.advanceTo(match + before.length - trail)
    const endings = file.text.slice(start, end).match(lineEnding) ?? []
    const text = lines.reduce((joined, line, index) => joined + (endings[index - 1] ?? walker.ending) + line)
    return { start, end, text }
  })
  return { bytes: splice(file, splices), count }
}

/** An accented letter can be stored as one code point or as two, and a model cannot see which. */
function spelledAsIn(text: string, before: string, after: string): [before: string, after: string] {
  const form = text.includes(before) ? undefined : ['NFD', 'NFC'].find((one) => text.includes(before.normalize(one)))
  return form ? [before.normalize(form), after.normalize(form)] : [before, after]
}

/** With a step of 1 it counts matches that overlap, each of which could be the one meant. */
function matchesOf(text: string, wanted: string, step: number): number[] {
  const matches: number[] = []
  for (let at = text.indexOf(wanted); at >= 0 && matches.length <= mostMatches; at = text.indexOf(wanted, at + step))
    matches.push(at)
  return matches
}

/** How much the two have in common at their start and at their end, never splitting a surrogate pair. */
function sharedEnds(one: string, other: string): [lead: number, trail: number] {
  const shortest = Math.min(one.length, other.length)
  let [lead, trail] = [0, 0]
  while (lead < shortest && one[lead] === other[lead]) lead++
  if (/[\ud800-\udbff]/.test(one[lead - 1] ?? '')) lead--
  while (lead + trail < shortest && one.at(-1 - trail) === other.at(-1 - trail)) trail++
  if (trail > 0 && /[\udc00-\udfff]/.test(one.at(-trail) ?? '')) trail--
  return [lead, trail]
}

/** Turns rising positions in the text with LF endings into positions in the exact text. */
class Walker {
  /** The ending of the line that was last reached or, if that has none, of the one before. */
  ending = '\n'
  readonly #endings: Iterator<RegExpExecArray, undefined>
  #next: RegExpExecArray | undefined
  #extra = 0

  constructor(text: string) {
    this.#endings = text.matchAll(lineEnding)
    this.#step()
  }

  advanceTo(position: number): number {
    while (this.#next && this.#next.index < position + this.#extra) {
      this.#extra += this.#next[0].length - 1
      this.#step()
    }
    return position + this.#extra
  }

  #step(): void {
    this.#next = this.#endings.next().value
    this.ending = this.#next?.[0] ?? this.ending
  }
}

/** What is kept is copied as bytes, because some encodings can spell a character in two ways. */
function splice(file: TextFile, splices: Splice[]): Buffer {
  const { path, encoding, bytes, text } = file
  const lengthOf = (start: number, end: number): number => iconv.encode(text.slice(start, end), encoding).length
  const parts: Buffer[] = []
  let [expected, character, byte] = ['', 0, 0]
  for (const { start, end, text: inserted } of splices) {
    const kept = lengthOf(character, start)
    parts.push(bytes.subarray(byte, byte + kept), encodeFor(file, inserted))
    expected += text.slice(character, start) + inserted
    byte += kept + lengthOf(start, end)
    character = end
  }
  const result = Buffer.concat([...parts, bytes.subarray(byte)])
  if (decodeExactly(result, encoding) !== expected + text.slice(character))
    throw toolFault('malformed', { path, encoding })
  return result
}
