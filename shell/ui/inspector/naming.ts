import type { ChartEdge } from '../../../contracts/inspector.ts'
import type { Transition } from '../../../contracts/supervision.ts'

export const kindOf = (address: string): string => address.split(':')[0] ?? address

/** The active leaf states, each as its dotted path. */
export const leavesOf = (state: string): string[] => state.split(', ')

export const lastName = (path: string): string => path.slice(path.lastIndexOf('.') + 1)

export const shortState = (state: string): string =>
  leavesOf(state)
    .map((leaf) => leaf.split('.').slice(-2).join('.'))
    .join(' · ')

export const isWithin = (path: string, ancestor: string): boolean =>
  ancestor === '' || path === ancestor || path.startsWith(`${ancestor}.`)

/** The leaf states that a step entered. */
export const enteredBy = ({ from, to }: Transition): string[] =>
  leavesOf(to).filter((leaf) => !leavesOf(from).includes(leaf))

/** Those same states, each without the ancestors that were active already. */
export function shortEntered(step: Transition): string {
  const wasActive = (path: string[]): boolean => leavesOf(step.from).some((leaf) => isWithin(leaf, path.join('.')))
  const paths = enteredBy(step).map((leaf) => leaf.split('.'))
  return paths.map((path) => path.filter((_, depth) => !wasActive(path.slice(0, depth + 1))).join('.')).join(' · ')
}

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
