import './highlight.css'
import type { ComponentChild, JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { Background, useBackground } from './background.ts'
import type { HighlightRequest, Run } from './highlight-worker.ts'
import { useStepwise } from './use-stepwise.ts'

const highlighter = new Background<HighlightRequest, string[]>(
  () => new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' }),
)

/** Whole lines, unless one is very long. Each chunk is laid out by itself, so a change costs one chunk's work. */
const chunkPattern = /[\s\S]{1,1500}[^\n]{0,4000}\n?/gu
const mostColouredChunks = 64

/** Code in colour, for the inside of a `pre`. `language` is a name or a file extension; one that is unknown stays plain. */
export function Highlighted({ language: given, code }: { language: string; code: string }): JSX.Element {
  const language = given.toLowerCase()
  const chunks = useMemo(() => code.match(chunkPattern) ?? [], [code])
  const coloured = chunks.slice(0, mostColouredChunks)
  const request = language ? { language, chunks: coloured } : undefined
  const outcome = useBackground(highlighter, request, [language, coloured.join('')])
  const parts = chunks.map((source, index) => {
    const asked = outcome?.request.language === language && outcome.request.chunks[index]
    return { source, variant: (asked && source.startsWith(asked) && outcome.answer?.[index]) || '[]' }
  })
  return (
    <code class="highlighted">
      {useStepwise(parts, ({ source, variant }) => (
        <span>{colour(source, JSON.parse(variant))}</span>
      ))}
    </code>
  )
}

function colour(source: string, runs: Run[]): ComponentChild[] {
  let end = 0
  const pieces = runs.map(([length, classes]) => {
    end += length
    const text = source.slice(end - length, end)
    return classes ? <span class={classes}>{text}</span> : text
  })
  return [...pieces, source.slice(end)]
}
