import { type Signal, useSignal } from '@preact/signals'
import { useLayoutEffect } from 'preact/hooks'
import type { FaultData } from '../../../contracts/fault.ts'
import { call } from '../api/call.ts'
import { watch } from '../api/watch.ts'
import { applyEvent, type LiveView, withEarlier } from './apply-event.ts'

/** How many turns are fetched at a time. */
export const pageOfTurns = 20

export interface Live {
  view: Signal<LiveView | undefined>
  fault: Signal<FaultData | undefined>
  loadEarlier(turns: number): Promise<void>
}

/** Watches the end of a conversation. Each connection starts from a fresh view, so nothing is missed or shown twice. */
export function useLiveView(conversationId: string): Live {
  const view = useSignal<LiveView>()
  const fault = useSignal<FaultData>()

  useLayoutEffect(
    () =>
      watch('conversation.watch', () => ({ conversationId, turns: pageOfTurns }), {
        onEvents(events) {
          view.value = events.reduce(applyEvent, view.value as LiveView)
          fault.value = undefined
        },
        onFault(refusal) {
          fault.value = refusal
        },
      }),
    [],
  )

  async function loadEarlier(turns: number): Promise<void> {
    const beforeTurnId = view.value?.messages[0]?.turnId
    if (!beforeTurnId) return
    const page = await call('conversation.earlier', { conversationId, beforeTurnId, turns })
    if (view.value?.messages[0]?.turnId === beforeTurnId) view.value = withEarlier(view.value, page)
  }
  return { view, fault, loadEarlier }
}
