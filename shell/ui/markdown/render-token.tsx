import type { MarkedToken, Token, Tokens } from 'marked'
import { type ComponentChild, h } from 'preact'
import { CodeBlock } from './code-block.tsx'

const wrappers: Record<string, string> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  em: 'em',
  del: 'del',
  list_item: 'li',
}

const renderAll = (tokens: Token[] = []): ComponentChild[] => tokens.map(renderToken)

export function renderToken(given: Token): ComponentChild {
  const token = given as MarkedToken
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
      return <CodeBlock language={token.lang?.split(/\s/)[0] ?? ''} code={token.text} />
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{renderAll(token.items)}</ol>
      ) : (
        <ul>{renderAll(token.items)}</ul>
      )
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'table':
      return renderTable(token)
    case 'link':
      return renderLink(token.href, renderAll(token.tokens))
    case 'image':
      return renderLink(token.href, token.text || token.href)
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

function renderLink(address: string, content: ComponentChild): ComponentChild {
  const href = withCharacters(address)
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return content
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {content}
    </a>
  )
}

function renderTable({ header, rows }: Tokens.Table): ComponentChild {
  const row = (cells: Tokens.TableCell[]): ComponentChild =>
    h(
      'tr',
      null,
      ...cells.map(({ header, align, tokens }) => h(header ? 'th' : 'td', { 'data-align': align }, renderAll(tokens))),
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

/** The browser's parser is given character references such as `&amp;`, one at a time, and nothing else. */
function withCharacters(text: string): string {
  return text.replace(
    /&#?\w+;/g,
    (reference) => new DOMParser().parseFromString(`<p>${reference}`, 'text/html').body.textContent,
  )
}
