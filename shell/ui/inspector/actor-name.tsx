import { computed } from '@preact/signals'
import type { JSX } from 'preact'
import { conversations, projects } from '../api/lists.ts'
import { kindOf } from './naming.ts'

const titles = computed(
  () =>
    new Map([
      ...(conversations.data.value ?? []).map(({ id, title }) => [id, title] as const),
      ...(projects.data.value ?? []).map(({ id, name }) => [id, name] as const),
    ]),
)

/** The title of the conversation or project that an actor stands for, else its id. Empty for the only one of a kind. */
export function titleOf(address: string): string {
  const id = address.slice(kindOf(address).length + 1)
  return id === 'main' ? '' : titles.value.get(id) || id
}

export function ActorName({ address }: { address: string }): JSX.Element {
  return (
    <span class="clipped" title={address}>
      {kindOf(address)} <span class="actor-title">{titleOf(address)}</span>
    </span>
  )
}
