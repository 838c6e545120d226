import { computed } from '@preact/signals'
import type { ChartEdge } from '../../../contracts/inspector.ts'
import type { Transition } from '../../../contracts/supervision.ts'
import { conversations, projects } from '../api/lists.ts'

const titles = computed(
  () =>
    new Map([
      ...(conversations.data.value ?? []).map(({ id, title }) => [id, title] as const),
      ...(projects.data.value ?? []).map(({ id, name }) => [id, name] as const),
    ]),
)

export const kindOf = (address: string): string => address.split(':')[0] ?? address

/** The title of the conversation or project that an actor stands for, else its id. Empty for the only one of a kind. */
export function titleOf(address: string): string {
  const id = address.slice(kindOf(address).length + 1)
  return titles.value.get(id) || id
}

/** The active leaf states, each as its dotted path. */
export const leavesOf = (state: string): string[] => state.split(', ')

export const lastName = (path: string): string => path.slice(path.lastIndexOf('.') + 1)

export const shortState = (state: string): string => leavesOf(state).map(lastName).join(' · ')

export const isWithin = (path: string, ancestor: string): boolean =>
  ancestor === '' || path === ancestor || path.startsWith(`${ancestor}.`)

/** The leaf states that a step entered. */
export const enteredBy = ({ from, to }: Transition): string[] =>
  leavesOf(to).filter((leaf) => !leavesOf(from).includes(leaf))

/** `done`, `error` or `after` in place of the names that XState gives its own events. */
export function shortEvent(event: string): string {
  if (event.startsWith('xstate.error')) return 'error'
  return event.startsWith('xstate.') ? (event.split('.')[1] ?? event) : event
}

const longestGuard = 30

function shortGuard(guard: string): string {
  const plain = guard
    .replace(/\b(event\.output|event|context)\.|["'`]/g, '')
    .replace(/\bkind === /g, '')
    .replaceAll('===', '=')
  return plain.length > longestGuard ? `${plain.slice(0, longestGuard - 1)}…` : plain
}

/** An edge in a few words. The effect is not named if its state invokes no other. */
export function shortEdge({ event, delay, guard }: ChartEdge, invokes: string[]): string {
  const [only] = invokes.length === 1 ? invokes : []
  const trigger = { [`${only} done`]: 'done', [`${only} failed`]: 'error', always: guard && '' }[event] ?? event
  return [trigger, delay, guard && `[${shortGuard(guard)}]`].filter(Boolean).join(' ')
}

export function wholeEdge({ event, delay, guard, actions }: ChartEdge): string {
  return [event, delay, guard && `[${guard}]`, actions.length > 0 && `/ ${actions.join(', ')}`]
    .filter(Boolean)
    .join(' ')
}
