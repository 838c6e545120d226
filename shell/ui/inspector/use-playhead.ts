import { useSignal } from '@preact/signals'
import { useMemo } from 'preact/hooks'
import type { Transition } from '../../../contracts/supervision.ts'
import { go } from '../route.ts'

type Scope = 'one' | 'all'

/** Which moment of which actor is shown. While it is in the past, the trace is held still. */
export interface Playhead {
  selected: string | undefined
  /** The actor of the moment, else the selected one. */
  address: string | undefined
  scope: Scope
  /** Those in scope, oldest first. */
  steps: Transition[]
  /** Undefined while live. */
  moment: Transition | undefined
  /** The actor's latest step, up to the moment, that is more than the arrival of a message. */
  lastMove: Transition | undefined
  causeOf(step: Transition): Transition | undefined
  stopAt(step: Transition): void
  /** Stops there, and selects its actor. */
  jumpTo(step: Transition): void
  resume(): void
  setScope(scope: Scope): void
}

export function usePlayhead(live: Transition[], selected: string | undefined): Playhead {
  const chosenScope = useSignal<Scope>('one')
  const pause = useSignal<{ moment: Transition; trace: Transition[]; selected: string | undefined }>()
  const held = pause.value?.selected === selected ? pause.value : undefined
  const { moment, trace = live } = held ?? {}
  const address = moment?.address ?? selected
  const scope = selected ? chosenScope.value : 'all'
  const own = useMemo(() => trace.filter((step) => step.address === address), [trace, address])
  return {
    selected,
    address,
    scope,
    moment,
    steps: scope === 'one' ? own : trace,
    lastMove: own.findLast(({ seq, sender }) => !sender && (!moment || seq <= moment.seq)),
    causeOf: ({ cause }) => (cause === undefined ? undefined : trace.findLast(({ seq }) => seq === cause)),
    stopAt(step) {
      pause.value = { moment: step, trace, selected }
    },
    jumpTo(step) {
      pause.value = { moment: step, trace, selected: step.address }
      go('inspector', step.address)
    },
    resume() {
      pause.value = undefined
    },
    setScope(next) {
      chosenScope.value = next
    },
  }
}
