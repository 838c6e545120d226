import './options.css'
import { useSignal } from '@preact/signals'
import type { LucideIcon } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useId, useLayoutEffect } from 'preact/hooks'
import { isComposing } from '../shortcuts.ts'

export interface Option {
  key: string
  icon: LucideIcon
  label: ComponentChildren
  /** Beside the label, and under it. */
  note?: ComponentChildren
  detail?: ComponentChildren
  run(): void
}

interface Options {
  list: JSX.Element | null
  /** For the text box that steers the list. */
  attributes: { 'aria-controls'?: string; 'aria-activedescendant'?: string }
  /** Says whether the key was meant for the list. */
  takeKey(event: KeyboardEvent): boolean
}

/** A list to choose from while the focus stays in a text box. */
export function useOptions(label: string, options: Option[]): Options {
  const id = useId()
  const chosenKey = useSignal<string>()
  const index = Math.max(
    0,
    options.findIndex(({ key }) => key === chosenKey.value),
  )
  useLayoutEffect(() => document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' }), [id, index])
  if (options.length === 0) return { list: null, attributes: {}, takeKey: () => false }

  function choose(option: Option | undefined): void {
    chosenKey.value = option?.key
  }

  function takeKey(event: KeyboardEvent): boolean {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0, Tab: 0 }[event.key]
    if (step === undefined || event.shiftKey || isComposing(event)) return false
    event.preventDefault()
    if (step === 0) options[index]?.run()
    else choose(options.at((index + step) % options.length))
    return true
  }

  const list = (
    <div
      id={id}
      class="options"
      role="listbox"
      aria-label={label}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, place) => (
        <button
          key={option.key}
          id={`${id}-${place}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={place === index}
          onPointerMove={() => choose(option)}
          onClick={option.run}
        >
          <span class="row">
            <option.icon size={15} class="muted" />
            <span class="grow clipped">{option.label}</span>
            {option.note && <span class="clipped muted small">{option.note}</span>}
          </span>
          {option.detail && <span class="clipped muted small option-detail">{option.detail}</span>}
        </button>
      ))}
    </div>
  )
  return { list, takeKey, attributes: { 'aria-controls': id, 'aria-activedescendant': `${id}-${index}` } }
}
