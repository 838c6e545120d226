import type { JSX } from 'preact'
import { CopyButton } from '../design/copy-button.tsx'

export function CodeBlock({ language, code }: { language: string; code: string }): JSX.Element {
  return (
    <figure class="code-block">
      <figcaption class="row">
        <span class="grow clipped">{language}</span>
        <CopyButton text={code} />
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines are scrolled with the keyboard */}
      <pre tabIndex={0}>
        <code>{code}</code>
      </pre>
    </figure>
  )
}
