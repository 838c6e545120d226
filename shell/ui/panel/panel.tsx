import type { JSX } from 'preact'
import type { LiveView } from '../chat/apply-event.ts'

export function Panel(_props: { view: LiveView; onClose(): void }): JSX.Element | null {
  return null
}
