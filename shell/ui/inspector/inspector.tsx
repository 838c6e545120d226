import type { JSX } from 'preact'

export function Inspector(_props: { address: string | undefined }): JSX.Element | null {
  return null
}
