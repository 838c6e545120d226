import type { AnyMachineSnapshot, AnyStateNode, StateValue } from 'xstate'

/** The active leaf states as dotted paths; those of parallel regions are joined by commas. */
export function describeState({ value }: AnyMachineSnapshot): string {
  return leavesOf(value)
    .map((path) => path.join('.'))
    .join(', ')
}

export function isResting({ machine, value }: AnyMachineSnapshot): boolean {
  return leavesOf(value).every((path) => {
    const leaf = path.reduce((node: AnyStateNode | undefined, key) => node?.states[key], machine.root)
    return leaf?.type === 'final' || leaf?.tags.includes('resting')
  })
}

function leavesOf(value: StateValue | undefined): string[][] {
  if (typeof value === 'string') return [[value]]
  const regions = Object.entries(value ?? {})
  if (regions.length === 0) return [[]]
  return regions.flatMap(([key, child]) => leavesOf(child).map((path) => [key, ...path]))
}
