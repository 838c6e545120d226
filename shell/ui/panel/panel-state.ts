import { type Signal, signal } from '@preact/signals'
import { preference } from '../preference.ts'

export const panelTabs = ['activity', 'changes', 'artifacts', 'context'] as const
export type PanelTab = (typeof panelTabs)[number]

export const panelTab: Signal<PanelTab> = signal('activity')

/** Where it would cover the chat it starts closed, and is not remembered. */
export const panelIsOpen: Signal<boolean> = matchMedia('(width >= 1180px)').matches
  ? preference('panel', true)
  : signal(false)

export function togglePanel(): void {
  panelIsOpen.value = !panelIsOpen.value
}

export function showPanel(tab: PanelTab): void {
  panelTab.value = tab
  panelIsOpen.value = true
}
