/** Where a section begins, and what it inherits from a block that was too long to keep whole. */
interface Start {
  offset: number
  /** It begins inside a block, so its first line's indentation means nothing. */
  midway?: boolean
  tableHead?: string | undefined
  itemNumber?: number | undefined
}

/** A stretch of Markdown that is parsed by itself. */
export interface Section {
  start: Start
  source: string
}

/** A section of each length ends: between blocks, between a block's items, rows or lines, and at any line. */
const lengths = { least: 1000, long: 4000, most: 8000 }
const sentenceReach = 2000

const fenceLine = /^( *)(`{3,100}(?=[^`]{0,200}$)|~{3,100}(?!~)(?=.{0,200}$))/
const itemLine = /^ {0,3}(?:[*+-]|(\d{1,9})[.)])(?:[ \t]|$)/
const delimiterRow = /^(?=.*-)(?=.*\|)[ \t|:-]+$/

/** Blocks other than code that may hold blank lines: how each opens, and how it closes. */
const enclosures: [RegExp, RegExp][] = [
  [/^ *\$\$/, /\$\$/],
  [/^ *\\\[/, /\\\]/],
  [/^ {0,3}<!--/, /-->/],
  [/^ {0,3}<(?:script|pre|style|textarea)\b/i, /<\/(?:script|pre|style|textarea)>/i],
]

/**
 * Cuts a text so that the parser, which is slower than linear at worst, only meets short pieces of it, apart from fenced
 * code. More text can move only the last two cuts, so the sections of an earlier, shorter text may be given as `known`.
 */
export function sectionsOf(text: string, known: Section[] = []): Section[] {
  const sections = known.slice(0, -2)
  let start = known[sections.length]?.start ?? { offset: 0 }
  while (start.offset < text.length) {
    const next = afterFence(text, start) ?? nextStart(text, start)
    const source = text.slice(start.offset, next.offset)
    const indent = start.midway ? source.search(/[^ ]|$/) : 0
    const flush = indent ? source.replace(new RegExp(`^ {1,${indent}}`, 'gm'), '') : source
    // A slice would keep alive each version of the growing text.
    sections.push({ start, source: structuredClone((start.tableHead ?? '') + flush) })
    start = next
  }
  return sections
}

function lineAt(text: string, offset: number): string {
  const end = text.indexOf('\n', offset)
  return text.slice(offset, end < 0 ? undefined : end)
}

const closerOf = (fence: string, indent: number): string => ` {0,${indent + 3}}${fence}+[ \\t]*`

function afterFence(text: string, { offset, midway }: Start): Start | undefined {
  const [, indent = '', fence] = fenceLine.exec(lineAt(text, offset)) ?? []
  if (!fence || (indent.length > 3 && !midway)) return undefined
  const closer = new RegExp(`\\n${closerOf(fence, midway ? indent.length : 0)}(?:\\n|$)`, 'g')
  closer.lastIndex = offset
  return { offset: closer.test(text) ? closer.lastIndex : text.length }
}

function nextStart(text: string, start: Start): Start {
  const open = new OpenBlocks(start)
  for (let offset = start.offset; offset < text.length; ) {
    const line = lineAt(text, offset)
    const cut = offset > start.offset && open.cutBefore(line, offset, offset - start.offset)
    if (cut) return cut
    const within = cutWithin(line)
    if (within) return open.outOfFence() ?? { offset: offset + within, midway: true }
    open.read(line, offset)
    offset += line.length + 1
  }
  return { offset: text.length }
}

/** A very long line ends after a sentence, or else a word, and never inside an embedded image or a character. */
function cutWithin(line: string): number | undefined {
  if (line.length <= lengths.long) return undefined
  const image = /;base64,[A-Za-z\d+/=]*$/.test(line.slice(0, lengths.long))
  const from = lengths.long + (image ? line.slice(lengths.long).search(/[^A-Za-z\d+/=]|$/) : 0)
  const reach = line.slice(from, from + sentenceReach)
  const sentence = /[.!?] |[。！？]/.exec(reach)
  if (sentence) return from + sentence.index + sentence[0].length
  if (reach.length < sentenceReach) return undefined
  return from + (reach.lastIndexOf(' ') + 1 || sentenceReach - (reach.isWellFormed() ? 0 : 1))
}

/** What the lines of a section have opened so far. */
class OpenBlocks {
  #previous = ''
  #inList = false
  #itemNumber: number | undefined
  #tableHead: string | undefined
  #enclosure: RegExp | undefined
  #itemFence: { offset: number; closer: RegExp } | undefined

  constructor({ tableHead, itemNumber }: Start) {
    this.#tableHead = tableHead
    this.#itemNumber = itemNumber
  }

  cutBefore(line: string, offset: number, length: number): Start | undefined {
    const [item, number] = itemLine.exec(line) ?? []
    const midway = { offset, midway: true, tableHead: item ? undefined : this.#tableHead }
    if (!this.#enclosure && this.#isOuterFence(line)) return { offset }
    if (!this.#enclosure && /^\S/.test(line)) {
      const goesOn = this.#previous.trim() || (this.#inList && item)
      if (!goesOn && length >= lengths.least) return { offset }
      if (length >= lengths.long && (item || !this.#inList))
        return { ...midway, itemNumber: number ? this.#itemNumber : undefined }
    }
    return length >= lengths.most ? (this.outOfFence() ?? midway) : undefined
  }

  /** Code that is too long for its list item is set after it, whole. */
  outOfFence(): Start | undefined {
    return this.#itemFence && { offset: this.#itemFence.offset, midway: true }
  }

  read(line: string, offset: number): void {
    if (/^\S/.test(line)) this.#itemFence = undefined
    if (this.#enclosure) {
      if (this.#enclosure.test(line)) this.#enclosure = undefined
    } else if (this.#itemFence) {
      if (this.#itemFence.closer.test(line)) this.#itemFence = undefined
    } else {
      this.#readList(line, offset)
      if (!line.trim()) this.#tableHead = undefined
      else if (line.length + this.#previous.length < lengths.least && delimiterRow.test(line))
        this.#tableHead ??= `${this.#previous.trim()}\n${line.trim()}\n`
      const [opener, closer] = enclosures.find(([opener]) => opener.test(line)) ?? []
      if (opener && !closer?.test(line.replace(opener, ''))) this.#enclosure = closer
    }
    this.#previous = line
  }

  #readList(line: string, offset: number): void {
    const [item, number] = itemLine.exec(line) ?? []
    const [, indent = '', fence] = fenceLine.exec(line) ?? []
    if (fence && this.#inList) this.#itemFence = { offset, closer: new RegExp(`^${closerOf(fence, indent.length)}$`) }
    if (item) this.#inList = true
    if (!/^\S/.test(line)) return
    if (item) this.#itemNumber = number ? (this.#itemNumber ?? Number(number)) + 1 : undefined
    else if (!this.#previous.trim() || /^#+ /.test(line)) [this.#inList, this.#itemNumber] = [false, undefined]
  }

  #isOuterFence(line: string): boolean {
    const indent = fenceLine.exec(line)?.[1]
    return indent !== undefined && indent.length < (this.#inList ? 2 : 4)
  }
}
