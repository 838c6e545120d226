import type { JSX } from 'preact'
import type { ToolEvent } from '../../../contracts/turn.ts'
import { lazy } from '../design/lazy.tsx'

const Gallery = lazy(async () => (await import('./gallery.tsx')).CallGallery)

/** The image that a tool call made, if it made one. */
export function CallArtifacts({ call }: { call: ToolEvent }): JSX.Element | null {
  return call.name === 'generate_image' && call.result ? <Gallery callId={call.id} result={call.result} /> : null
}
