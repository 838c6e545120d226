import './tabs.css'
import type { ComponentChildren, JSX } from 'preact'
import { useId } from 'preact/hooks'
import type { Choice } from './field.tsx'

/** A row of tabs, and under it the content of the chosen one. */
export function Tabs<Value extends string>({
  label,
  value,
  options,
  onChange,
  children,
}: Choice<Value> & { label: string; children: ComponentChildren }): JSX.Element {
  const id = useId()
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key]
    const next = step && options.at((options.findIndex(([option]) => option === value) + step) % options.length)
    if (!next) return
    onChange(next[0])
    document.getElementById(`${id}-${next[0]}`)?.focus()
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {options.map(([option, text]) => (
          <button
            key={option}
            id={`${id}-${option}`}
            type="button"
            role="tab"
            aria-selected={option === value}
            tabIndex={option === value ? 0 : -1}
            onClick={() => onChange(option)}
          >
            {text}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-labelledby={`${id}-${value}`}>
        {children}
      </div>
    </>
  )
}
