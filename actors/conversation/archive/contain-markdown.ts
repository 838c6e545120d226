import { Marked, marked, type Token } from 'marked'

/** As in the app, HTML is only text. */
const reader = new Marked({ tokenizer: { html: () => undefined, tag: () => undefined } })

/** A block of code, in a fence longer than any that it holds. */
export function fenced(code: string, language = ''): string {
  const longest = code.matchAll(/`{3,}/g).reduce((most, [ticks]) => Math.max(most, ticks.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${code.replace(/\n$/, '')}\n${fence}`
}

/** Text for one line of Markdown or HTML, where it can be nothing but text. */
export function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[&<>`*[\]\\~$]|\b_|_\b|#(?= *$)/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

/**
 * Somebody's Markdown, made safe to put inside a document: it has no HTML, loads no image and leaves no fence open.
 * What is too tangled to escape becomes a block of code.
 */
export function containMarkdown(written: string): string {
  const escaped = escapeOutsideCode(written.replace(/\r\n?/g, '\n'))
  return isContained(escaped) ? escaped : fenced(written)
}

function isContained(text: string): boolean {
  const tokens = marked.lexer(`${text}\n\n# End`)
  const types = new Set<string>()
  marked.walkTokens(tokens, ({ type }) => void types.add(type))
  return tokens.at(-1)?.type === 'heading' && !types.has('html') && !types.has('image')
}

function escapeOutsideCode(text: string): string {
  const tokens = reader.lexer(text)
  let [contained, done] = ['', 0]
  for (const code of linesOfCode(tokens)) {
    const start = text.indexOf(code, done)
    if (start < 0) continue
    contained += defuse(text.slice(done, start)) + code
    done = start + code.length
  }
  return `${contained}${defuse(text.slice(done))}`.trimEnd() + missingFence(tokens)
}

/** Line by line, because a token inside a list or a quotation has lost the margin that it has in the text. */
function linesOfCode(tokens: Token[]): string[] {
  const blocks: string[] = []
  reader.walkTokens(tokens, ({ type, raw }) => void (type.startsWith('code') && blocks.push(raw)))
  return blocks.flatMap((block) => block.split('\n').map((line) => line.trim()))
}

function defuse(prose: string): string {
  return prose.replace(/\\.|<(?!https?:\/\/)(?=[a-z/!?])|!(?=\[)/gi, (mark) => (mark.length > 1 ? mark : `\\${mark}`))
}

function missingFence(tokens: Token[]): string {
  const last = tokens.findLast(({ type }) => type !== 'space')
  const [first = '', ...rest] = last?.type === 'code' ? last.raw.trimEnd().split('\n') : []
  const fence = first.match(/^ {0,3}(`{3,}|~{3,})/)?.[1]
  return fence && !new RegExp(`^ {0,3}${fence}+$`).test(rest.at(-1) ?? '') ? `\n${fence}` : ''
}
