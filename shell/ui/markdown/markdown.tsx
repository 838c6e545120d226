import './markdown.css'
import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { Outline } from './outline.ts'
import { renderTokens } from './render-token.tsx'
import { useStepwise } from './use-stepwise.ts'

/** The browser skips the stretches of a long reply that are out of sight. */
const stretchLength = 4000

/** Markdown as elements. HTML in it is never parsed, so whatever a model writes stays text. */
export function Markdown({ text, streaming = false }: { text: string; streaming?: boolean }): JSX.Element {
  const outline = useMemo(() => new Outline(), [])
  const passages = useMemo(() => outline.read(text), [text])
  const blocks = useStepwise(passages, ({ tokens }) => renderTokens(tokens()))
  const stretches = Map.groupBy(blocks, (_, index) => Math.floor((passages[index]?.offset ?? 0) / stretchLength))
  return (
    <div class="markdown" aria-busy={streaming || blocks.length < passages.length}>
      {[...stretches].map(([key, stretch]) => (
        <div key={key} class="markdown-stretch">
          {stretch}
        </div>
      ))}
    </div>
  )
}
