import type { JSX } from 'preact'

export function FirstRun(): JSX.Element | null {
  return null
}
