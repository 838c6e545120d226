import type { SearchHit } from '../../../contracts/archive.ts'
import { fold, indexOfRun, matches, type Query } from './terms.ts'

type Excerpt = Pick<SearchHit, 'before' | 'match' | 'after'>

const [lengthBefore, lengthAfter] = [30, 120]

/** The text round the whole query or else its longest word, as it was written. Nothing, if the text does not match. */
export function excerpt(text: string, query: Query): Excerpt | undefined {
  const folded = fold(text)
  if (!matches(folded, query)) return undefined
  const candidates = [query.phrase, ...query.runs.toSorted((a, b) => b.length - a.length)]
  const wanted = candidates.find((candidate) => indexOfRun(folded, candidate) >= 0) ?? ''
  const index = indexOfRun(folded, wanted)
  const start = unfoldedOffset(text, index)
  const end = Math.max(start + 1, unfoldedOffset(text, index + wanted.length))
  const [from, to] = [Math.max(0, start - lengthBefore), end + lengthAfter]
  return {
    before: (from > 0 ? '…' : '') + tidy(text.slice(from, start)).trimStart(),
    match: tidy(text.slice(start, end)),
    after: tidy(text.slice(end, to)).trimEnd() + (to < text.length ? '…' : ''),
  }
}

/** On one line, and without half of a character that a cut went through. */
const tidy = (text: string): string => text.replace(/\s+/g, ' ').replace(/\p{Surrogate}/gu, '')

/** Folding changes lengths: `ﬁ` grows, and an accent goes. So this walks the text, in long strides and then short. */
function unfoldedOffset(text: string, foldedOffset: number): number {
  let [offset, left] = [0, foldedOffset]
  for (const piece of [/.{1,200}[\p{M}\uff9e\uff9f]*/suy, /.[\p{M}\uff9e\uff9f]*/suy]) {
    for (piece.lastIndex = offset; piece.test(text); offset = piece.lastIndex) {
      const { length } = fold(text.slice(offset, piece.lastIndex))
      if (length > left) break
      left -= length
    }
  }
  return offset
}
