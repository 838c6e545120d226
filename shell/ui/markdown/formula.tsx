import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Background, useBackground } from './background.ts'
import type { FormulaRequest } from './formula-worker.ts'

const typesetter = new Background<FormulaRequest, string>(() => {
  void import('katex/dist/katex.min.css')
  return new Worker(new URL('./formula-worker.ts', import.meta.url), { type: 'module' })
})

/** A formula. Its source stands in until it is typeset, and stays if it cannot be. */
export function Formula({ tex, display, source }: FormulaRequest & { source: string }): JSX.Element {
  const outcome = useBackground(typesetter, { tex, display }, [tex, display])
  const markup = outcome?.request.tex === tex ? outcome.answer : undefined
  const element = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    for (const part of element.current?.querySelectorAll<HTMLElement>('[data-style]') ?? [])
      part.style.cssText = part.dataset.style ?? ''
  }, [markup])
  return (
    <span class="formula" data-display={display} tabIndex={display ? 0 : undefined}>
      {markup ? <span ref={element} dangerouslySetInnerHTML={{ __html: markup }} /> : <code>{source.trim()}</code>}
    </span>
  )
}
