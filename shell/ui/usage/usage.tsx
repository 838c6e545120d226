import type { JSX } from 'preact'

export function Usage(): JSX.Element | null {
  return null
}
