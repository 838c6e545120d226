import './markdown.css'
import { Lexer, type Token } from 'marked'
import type { ComponentChild, JSX } from 'preact'
import { useRef } from 'preact/hooks'
import { renderToken } from './render-token.tsx'

interface Block {
  token: Token
  node: ComponentChild
}

/** Text that is still arriving can change the meaning of this many of the last blocks. */
const unsettledBlocks = 3

/** Markdown as elements. No HTML is ever parsed, so whatever a model writes stays text. */
export function Markdown({ text, streaming = false }: { text: string; streaming?: boolean }): JSX.Element {
  const last = useRef({ source: '', streaming, blocks: [] as Block[] })
  const source = text.replace(/\r\n?/g, '\n')
  if (source !== last.current.source || streaming !== last.current.streaming) {
    const grew = streaming && source.startsWith(last.current.source)
    last.current = {
      source,
      streaming,
      blocks: blocksOf(source, grew ? last.current.blocks.slice(0, -unsettledBlocks) : []),
    }
  }
  return <div class="markdown">{last.current.blocks.map(({ node }) => node)}</div>
}

/** Only what follows the settled blocks is parsed, so a long reply costs no more for each piece than a short one. */
function blocksOf(source: string, settled: Block[]): Block[] {
  const parsed = settled.reduce((length, { token }) => length + token.raw.length, 0)
  const tokens = Lexer.lex(source.slice(parsed), { gfm: true, breaks: true })
  return [...settled, ...tokens.map((token) => ({ token, node: renderToken(token) }))]
}
