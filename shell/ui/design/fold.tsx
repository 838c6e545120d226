import './fold.css'
import { useSignal } from '@preact/signals'
import { ChevronRight } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'

interface FoldProps {
  icon: JSX.Element
  summary: ComponentChildren
  /** It follows this until the user opens or closes it. */
  openByDefault?: boolean
  children: ComponentChildren
}

/** A line that opens to show more. */
export function Fold({ icon, summary, openByDefault = false, children }: FoldProps): JSX.Element {
  const chosen = useSignal<boolean>()
  const isOpen = chosen.value ?? openByDefault
  const toggle = (): void => {
    chosen.value = !isOpen
  }
  return (
    <div class="fold">
      <button type="button" class="fold-summary" aria-expanded={isOpen} onClick={toggle}>
        {icon}
        {summary}
        <ChevronRight size={14} class="fold-chevron" />
      </button>
      {isOpen && <div class="fold-content">{children}</div>}
    </div>
  )
}
