import './view.css'
import { type Signal, signal } from '@preact/signals'
import { PanelLeft } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { defineTexts } from '../language/texts.ts'
import { IconButton } from './button.tsx'

const t = defineTexts({ sidebar: ['Projects and conversations', '项目和对话'] })

/** On a narrow window the sidebar is a drawer. */
export const drawerIsOpen: Signal<boolean> = signal(false)

/** The frame of whatever fills the middle of the window: a bar with its title and tools, and then its content. */
export function View({
  title,
  note,
  tools,
  children,
}: {
  title: string
  note?: ComponentChildren
  tools?: ComponentChildren
  children: ComponentChildren
}): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Troupe`
  }, [title])
  const toggle = (): void => {
    drawerIsOpen.value = !drawerIsOpen.value
  }
  return (
    <main class="view">
      <header class="view-bar">
        <span class="view-drawer-button">
          <IconButton icon={PanelLeft} label={t('sidebar')} aria-expanded={drawerIsOpen.value} onClick={toggle} />
        </span>
        <h1 class="clipped">{title}</h1>
        <span class="grow clipped muted">{note}</span>
        {tools}
      </header>
      {children}
    </main>
  )
}

/** A titled part of a page of settings. */
export function Section({
  title,
  about,
  action,
  children,
}: {
  title: string
  about?: string
  action?: ComponentChildren
  children?: ComponentChildren
}): JSX.Element {
  return (
    <section class="stack">
      <div class="row">
        <div class="grow">
          <h2 class="section-title">{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  )
}
