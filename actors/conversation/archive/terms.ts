const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Extended_Pictographic}`
const letter = String.raw`[[\p{L}\p{N}\p{M}]--[${unspaced}]]`
/** A word, which may end as `c++` and `c#` do, or a stretch of a script that puts no spaces between words. */
const run = new RegExp(`${letter}+[+#]{0,2}|([${unspaced}]+)`, 'gv')
const endsInWord = new RegExp(`${letter}$`, 'v')
const startsInWord = new RegExp(`^${letter}`, 'v')

/** Drops what a search ignores: case, accents, and the difference between full-width and plain forms. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\ufe0f/g, '')
    .replaceAll('ς', 'σ')
    .normalize('NFC')
}

/** Each character with the one after it, and the last alone: so every character starts a term. */
const pairsOf = (text: string): string[] => [...text].map((character, index, all) => character + (all[index + 1] ?? ''))

/** What a text is found by, with spaces between. */
export function termsOf(text: string): string {
  const terms: string[] = []
  for (const [found, isUnspaced] of fold(text).matchAll(run)) terms.push(isUnspaced ? pairsOf(found).join(' ') : found)
  return terms.join(' ')
}

/** Where one run of a query is in a folded text, or -1. A word counts only at the start of a word. */
export function indexOfRun(folded: string, wanted: string): number {
  const isWord = startsInWord.test(wanted)
  let index = folded.indexOf(wanted)
  while (isWord && index > 0 && endsInWord.test(folded.slice(Math.max(0, index - 2), index)))
    index = folded.indexOf(wanted, index + 1)
  return index
}

export interface Query {
  /** All of it, folded. */
  phrase: string
  /** A text matches if it has every one. */
  runs: string[]
  /** For FTS5. It finds every match, and the rare text that has all the pairs of a run but not in a row. */
  expression: string
}

export function readQuery(text: string): Query {
  const phrase = fold(text).trim()
  const found = [...phrase.matchAll(run)]
  const conditions = found.flatMap(([word, isUnspaced]) => {
    const pairs = isUnspaced ? pairsOf(word).slice(0, -1) : []
    return pairs.length > 0 ? pairs.map((pair) => `"${pair}"`) : `"${word}"*`
  })
  return { phrase, runs: found.map(([word]) => word), expression: [...new Set(conditions)].join(' ') }
}

export const matches = (folded: string, { runs }: Query): boolean =>
  runs.every((wanted) => indexOfRun(folded, wanted) >= 0)
