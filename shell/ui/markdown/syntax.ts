import { Lexer, type Links, Marked, type Token, Tokenizer, type TokenizerExtension } from 'marked'

const cjk = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef“”‘’…—]`
const punctuation = String.raw`(?![*_])[\p{P}\p{S}]`
const letter = String.raw`[\p{L}\p{N}]`
const stuckCloser = new RegExp(`(?=${cjk}|.\\*+${cjk})${punctuation}(?=\\*+${letter})`, 'gu')
const stuckOpener = new RegExp(`^(?:${cjk}|.\\*+${cjk})`, 'u')

const formulas = [
  /\$\$((?:\\[^`]|[^\\$`]|\$(?!\$))+?)\$\$/,
  // Words or numbers alone between `\[` and `\]` are escaped brackets, as in a citation.
  /\\\[(?![\p{L}\d][\p{L}\d ,]*\\\])([^`]+?)\\\]/u,
  /\\\(([^`]+?)\\\)/,
  // Money and shell variables fail this: there is no space inside either sign, and no word straight after the last.
  /\$(?![\s$]|\d[^$\\]*\p{scx=Han})((?:\\.|[^\\$`\n])+)(?<!\s)\$(?![\w{(])/u,
  /\$ (?=[a-zA-Z] \$|[^$\n]*[\\^_=])(?!\d[\d.,]* [a-z])([^$`\n]+) \$(?! ?\d)/,
]
  .map(({ source }) => source)
  .join('|')
const formulaAtStart = new RegExp(`^(?:${formulas})`, 'u')
const everyFormula = new RegExp(formulas, 'gu')
const formulaBlock = / {0,3}(?:\$\$((?:(?!\$\$)[^`])+)\$\$|\\\[(?=\s)((?:(?!\\\])[^`])+)\\\])[ \t]*(?:\n|$)/.source
const formulaBlockAtStart = new RegExp(`^${formulaBlock}`)
const laterFormulaBlock = new RegExp(`\\n${formulaBlock}`)

function formulaToken(match: RegExpExecArray | null): Token | undefined {
  if (!match) return undefined
  const [raw, ...groups] = match
  return { type: 'formula', raw, text: groups.join('').trim(), display: /^ *(\$\$|\\\[)/.test(raw) }
}

const extensions: TokenizerExtension[] = [
  {
    name: 'formula',
    level: 'block',
    start: (source) => laterFormulaBlock.exec(source)?.index,
    tokenizer: (source) => formulaToken(formulaBlockAtStart.exec(source)),
  },
  {
    name: 'formula',
    level: 'inline',
    start: (source) => source.indexOf('$'),
    tokenizer: (source) => formulaToken(formulaAtStart.exec(source)),
  },
  {
    name: 'footnote',
    level: 'block',
    tokenizer(source) {
      const [raw, label, text = ''] = /^\[\^([\w-]{1,40})\]: *(.*(?:\n +\S.*)*)\n?/.exec(source) ?? []
      if (!raw) return undefined
      this.lexer.tokens.links[`^${label?.toLowerCase()}`] ??= { href: '', title: text }
      return { type: 'footnote', raw, label, tokens: this.lexer.inline(text) }
    },
  },
  {
    name: 'footnote_mark',
    level: 'inline',
    tokenizer(source) {
      const [raw, label] = /^\[\^([\w-]{1,40})\]/.exec(source) ?? []
      const note = raw && this.lexer.tokens.links[`^${label?.toLowerCase()}`]
      return note ? { type: 'footnote_mark', raw, label, text: note.title } : undefined
    },
  },
]

/** It looks no further than the paragraph's end, since it is asked about every paragraph. */
function beforeFormula(source: string): string {
  const opener = /\n(?:\n| {0,3}(\$\$|\\\[))/.exec(source)
  return opener?.[1] && formulaBlockAtStart.test(source.slice(opener.index + 1))
    ? source.slice(0, opener.index)
    : source
}

const asLetters = (text: string): string => 'a'.repeat(text.length)

const { defaults } = new Marked({
  gfm: true,
  breaks: true,
  extensions,
  hooks: {
    // Chinese has no spaces, so CommonMark would refuse to close the bold of `**重点：**内容`.
    emStrongMask: (source) =>
      source.replace(everyFormula, (formula) => `[${asLetters(formula.slice(2))}]`).replace(stuckCloser, asLetters),
  },
  tokenizer: {
    emStrong(source, masked, before = '') {
      const opensFreely = source[0] === '*' && stuckOpener.test(before + source.slice(0, 5))
      return Tokenizer.prototype.emStrong.call(this, source, masked, opensFreely ? '' : before)
    },
    // A line of `=` inside a formula does not underline the text before the formula.
    lheading(source) {
      return Tokenizer.prototype.lheading.call(this, beforeFormula(source))
    },
    // One tilde is a range, as in `3~5`.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    url(source) {
      return Tokenizer.prototype.url.call(this, /^[^\s，。；：！？、（）「」“”]*/.exec(source)?.[0] ?? '')
    },
  },
})

/** Parses Markdown as models write it. `links` are the links and footnotes that are defined elsewhere in the reply. */
export function parse(source: string, links: Links = {}): Token[] & { links: Links } {
  const lexer = new Lexer(defaults)
  Object.assign(lexer.tokens.links, links)
  try {
    if (!hasVastTable(source)) return lexer.lex(source)
  } catch {
    // Nesting has overflowed the stack.
  }
  return Object.assign([{ type: 'html', block: true, raw: source }], { links: {} })
}

const mostCells = 20_000

/** Short rows are padded to the width of the head, so a little text can ask for millions of cells. */
function hasVastTable(source: string): boolean {
  if (/^ *(```|~~~)/.test(source)) return false
  const rules = source.match(/[|: \t-]{100,}/g) ?? []
  return rules.some((rule) => rule.split('|').length * source.split('\n').length > mostCells)
}
