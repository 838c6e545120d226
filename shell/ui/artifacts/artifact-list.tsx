import type { JSX } from 'preact'
import { lazy } from '../design/lazy.tsx'

const Gallery = lazy(async () => (await import('./gallery.tsx')).ConversationGallery)

/** All that a conversation has made, for the side panel. */
export function ArtifactList({ conversationId }: { conversationId: string }): JSX.Element {
  return <Gallery conversationId={conversationId} />
}
