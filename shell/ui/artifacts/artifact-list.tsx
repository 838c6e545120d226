import type { JSX } from 'preact'

export function ArtifactList(_props: { conversationId: string }): JSX.Element | null {
  return null
}
