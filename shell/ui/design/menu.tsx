import './menu.css'
import { useSignal } from '@preact/signals'
import { Ellipsis, type LucideIcon } from 'lucide-preact'
import type { JSX } from 'preact'
import { useId, useLayoutEffect, useRef } from 'preact/hooks'
import { IconButton } from './button.tsx'

export interface MenuItem {
  label: string
  icon: LucideIcon
  danger?: boolean
  run(): void
}

const margin = 8

/** A button that opens a list of actions. */
export function Menu({ label, items }: { label: string; items(): MenuItem[] }): JSX.Element {
  const id = useId()
  const isOpen = useSignal(false)
  const list = useRef<HTMLDivElement>(null)

  useLayoutEffect(() => {
    const menu = list.current
    const button = menu?.previousElementSibling?.getBoundingClientRect()
    if (!isOpen.value || !menu || !button) return
    menu.style.left = `${Math.max(margin, button.right - menu.offsetWidth)}px`
    menu.style.top = `${Math.min(button.bottom + 4, innerHeight - menu.offsetHeight - margin)}px`
    menu.querySelector('button')?.focus()
  }, [isOpen.value])

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (!step) return
    event.preventDefault()
    const buttons = [...(list.current?.querySelectorAll('button') ?? [])]
    buttons.at((buttons.indexOf(document.activeElement as HTMLButtonElement) + step) % buttons.length)?.focus()
  }

  function choose({ run }: MenuItem): void {
    list.current?.hidePopover()
    run()
  }

  const onToggle = (event: ToggleEvent): void => {
    isOpen.value = event.newState === 'open'
  }
  return (
    <>
      <IconButton icon={Ellipsis} label={label} aria-haspopup="menu" aria-expanded={isOpen.value} popoverTarget={id} />
      <div
        ref={list}
        id={id}
        class="menu"
        role="menu"
        aria-label={label}
        popover="auto"
        onToggle={onToggle}
        onKeyDown={onKeyDown}
      >
        {isOpen.value &&
          items().map((item) => (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              data-danger={item.danger}
              onClick={() => choose(item)}
            >
              <item.icon size={15} />
              {item.label}
            </button>
          ))}
      </div>
    </>
  )
}
