import type { JSX } from 'preact'
import { kindOf, titleOf } from './naming.ts'

export function ActorName({ address }: { address: string }): JSX.Element {
  return (
    <span class="clipped" title={address}>
      {kindOf(address)} <span class="actor-title">{titleOf(address)}</span>
    </span>
  )
}
