import type { JSX } from 'preact'
import type { ToolEvent } from '../../../contracts/turn.ts'

export function CallArtifacts(_props: { call: ToolEvent }): JSX.Element | null {
  return null
}
