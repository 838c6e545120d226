import type { MarkedToken, Token, Tokens } from 'marked'
import { type ComponentChild, h } from 'preact'
import { CodeBlock } from './code-block.tsx'
import { Diagram } from './diagram.tsx'
import { Formula } from './formula.tsx'
import { ReplyImage } from './reply-image.tsx'

const wrappers: Record<string, string> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  em: 'em',
  del: 'del',
}

/** The tokens that `parse` adds to marked's own. */
type AddedToken =
  | { type: 'formula'; raw: string; text: string; display: boolean }
  | { type: 'footnote'; label: string; tokens: Token[] }
  | { type: 'footnote_mark'; label: string; text: string }

/** What is nested deeper than this stays as it was written. */
const mostDepth = 40

export function renderTokens(tokens: Token[] = [], depth = 0): ComponentChild[] {
  return tokens.map((token) => (depth > mostDepth ? token.raw : renderToken(token, depth)))
}

function renderToken(given: Token, depth: number): ComponentChild {
  const token = given as MarkedToken | AddedToken
  const renderAll = (tokens?: Token[]): ComponentChild[] => renderTokens(tokens, depth + 1)
  const wrapper = wrappers[token.type]
  if (wrapper) return h(wrapper, null, renderAll((token as Tokens.Generic).tokens))
  switch (token.type) {
    case 'text':
      return token.tokens ? renderAll(token.tokens) : withCharacters(token.raw)
    case 'escape':
      return token.text
    case 'heading':
      return h(`h${Math.min(token.depth + 1, 6)}`, null, renderAll(token.tokens))
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return renderCode(token)
    case 'formula':
      return <Formula tex={token.text} display={token.display} source={token.raw} />
    case 'footnote':
      return (
        <p class="markdown-footnote">
          <sup>{token.label}</sup> {renderAll(token.tokens)}
        </p>
      )
    case 'footnote_mark':
      return <sup title={token.text}>[{token.label}]</sup>
    case 'list':
      return token.ordered ? (
        <ol
          start={Number(token.start)}
          class={Number(token.start) + token.items.length > 100 ? 'markdown-long-list' : undefined}
        >
          {renderAll(token.items)}
        </ol>
      ) : (
        <ul>{renderAll(token.items)}</ul>
      )
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'list_item':
      return <li class={token.task ? 'markdown-task' : undefined}>{renderAll(token.tokens)}</li>
    case 'table':
      return renderTable(token, depth + 1)
    case 'link':
      return renderLink(token.href, renderAll(token.tokens))
    case 'image':
      return (
        <ReplyImage key={token.href} address={withCharacters(token.href)} description={withCharacters(token.text)} />
      )
    case 'br':
      return <br />
    case 'hr':
      return <hr />
    case 'html':
      if (/^<br\s*\/?>$/i.test(token.raw)) return <br />
      return token.block ? <p class="markdown-verbatim">{token.raw.trimEnd()}</p> : token.raw
    default:
      return null
  }
}

function renderCode({ lang = '', text, raw }: Tokens.Code): ComponentChild {
  const [language = ''] = lang.split(/\s/)
  const isClosed = (): boolean => /^ *(`{3,}|~{3,})[^`~].*\n *\1[`~]*\s*$/s.test(raw)
  if (language.toLowerCase() === 'mermaid' && isClosed()) return <Diagram source={text} />
  if (language === 'math' && isClosed()) return <Formula tex={text} display source={text} />
  return <CodeBlock language={language} code={text} />
}

function renderLink(address: string, content: ComponentChild): ComponentChild {
  const href = withCharacters(address)
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return content
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {content}
    </a>
  )
}

function renderTable({ header, rows }: Tokens.Table, depth: number): ComponentChild {
  const row = (cells: Tokens.TableCell[]): ComponentChild =>
    h(
      'tr',
      null,
      ...cells.map(({ header, align, tokens }) =>
        h(header ? 'th' : 'td', { 'data-align': align }, renderTokens(tokens, depth)),
      ),
    )
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled with the keyboard
    <div class="markdown-table" tabIndex={0}>
      <table>
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  )
}

const characters = new Map<string, string>()

/** The browser's parser is given character references such as `&amp;`, one at a time, and nothing else. */
function withCharacters(text: string): string {
  return text.replace(/&#?\w{1,32};/g, (reference) => {
    const character =
      characters.get(reference) ?? new DOMParser().parseFromString(`<p>${reference}`, 'text/html').body.textContent
    characters.set(reference, character)
    return character
  })
}
