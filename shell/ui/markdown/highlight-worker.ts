import highlighter from 'highlight.js/lib/core'
import { answerRequests } from './answer-requests.ts'
import { loadLanguage } from './languages.ts'

export interface HighlightRequest {
  language: string
  chunks: string[]
}

/** So many characters, and their classes. */
export type Run = [length: number, classes: string]

/** Languages that hold others. */
const embedded = new Map([
  ['xml', ['css', 'javascript']],
  ['shell', ['bash']],
])

async function register(name: string): Promise<void> {
  const grammar = highlighter.getLanguage(name) ? undefined : await loadLanguage(name)
  if (!grammar) return
  highlighter.registerLanguage(name, grammar)
  const inner = embedded.get(grammar.name) ?? []
  await Promise.all(inner.map(register))
}

function runsOf(markup: string): Run[] {
  const open: string[] = []
  const runs: Run[] = []
  for (const [piece, classes] of markup.matchAll(/<span class="([^"]*)">|<\/span>|[^<]+/g)) {
    if (classes) open.push(classes)
    else if (piece === '</span>') open.pop()
    else runs.push([piece.replace(/&[^;]+;/g, '&').length, open.at(-1) ?? ''])
  }
  return runs
}

/** Takes the runs of so many characters from the end of a reversed list. */
function take(reversed: Run[], characters: number): Run[] {
  const taken: Run[] = []
  for (let left = characters; left > 0; ) {
    const [length, classes] = reversed.pop() ?? [left, '']
    if (length > left) reversed.push([length - left, classes])
    taken.push([Math.min(length, left), classes])
    left -= length
  }
  return taken
}

// Each chunk's runs are JSON, so that the page can tell at once which have changed.
answerRequests(async ({ language, chunks }: HighlightRequest): Promise<string[]> => {
  await register(language)
  if (!highlighter.getLanguage(language)) return []
  const runs = runsOf(highlighter.highlight(chunks.join(''), { language }).value).reverse()
  return chunks.map((chunk) => JSON.stringify(take(runs, chunk.length)))
})
