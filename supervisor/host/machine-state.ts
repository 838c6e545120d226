import type { AnyMachineSnapshot, AnyStateNode, AnyTransitionDefinition, StateValue } from 'xstate'

/** The active leaf states as dotted paths; those of parallel regions are joined by commas. */
export function describeState({ value }: AnyMachineSnapshot): string {
  return leavesOf(value)
    .map((path) => path.join('.'))
    .join(', ')
}

/** The reverse of `describeState`. */
export function stateValueOf(state: string): StateValue {
  const nest = (paths: string[][]): StateValue => {
    const below = Map.groupBy(
      paths.filter((path) => path.length > 0),
      ([key = '']) => key,
    )
    return Object.fromEntries([...below].map(([key, inner]) => [key, nest(inner.map((path) => path.slice(1)))]))
  }
  return nest(state.split(', ').map((leaf) => leaf.split('.')))
}

export function isResting({ machine, value }: AnyMachineSnapshot): boolean {
  return leavesOf(value).every((path) => {
    const leaf = path.reduce((node: AnyStateNode | undefined, key) => node?.states[key], machine.root)
    return leaf?.type === 'final' || leaf?.tags.includes('resting')
  })
}

/** Names a transition alike in every copy of its machine: its state, its event, and its place among their choices. */
export function edgeId(transition: AnyTransitionDefinition): string {
  const { source, eventType } = transition
  const choices = eventType === '' ? source.always : source.transitions.get(eventType)
  return `${source.path.join('.')}/${eventType}/${choices?.indexOf(transition)}`
}

function leavesOf(value: StateValue | undefined): string[][] {
  if (typeof value === 'string') return [[value]]
  const regions = Object.entries(value ?? {})
  if (regions.length === 0) return [[]]
  return regions.flatMap(([key, child]) => leavesOf(child).map((path) => [key, ...path]))
}
