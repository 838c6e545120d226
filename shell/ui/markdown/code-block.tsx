import type { ComponentChildren, JSX } from 'preact'
import { CopyButton } from '../design/copy-button.tsx'
import { Highlighted } from './highlight.tsx'

interface CodeBlockProps {
  language: string
  code: string
  tools?: ComponentChildren
  /** Shown in place of the code. */
  children?: ComponentChildren
}

export function CodeBlock({ language, code, tools, children }: CodeBlockProps): JSX.Element {
  return (
    <figure class="code-block">
      <figcaption class="row">
        <span class="grow clipped">{language}</span>
        {tools}
        <CopyButton text={code} />
      </figcaption>
      {children ?? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: long lines are scrolled with the keyboard
        <pre tabIndex={0}>
          <Highlighted language={language} code={code} />
        </pre>
      )}
    </figure>
  )
}
