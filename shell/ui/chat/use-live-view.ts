import { type Signal, useSignal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import type { WatchEvent } from '../../../contracts/conversation.ts'
import { type FaultData, toFault } from '../../../contracts/fault.ts'
import { call } from '../api/call.ts'
import { conversations } from '../api/lists.ts'
import { applyEvent, type LiveView } from './apply-event.ts'

const reconnectMs = 500

/** Watches a conversation. Each new connection starts from a whole view, so nothing is missed or shown twice. */
export function useLiveView(conversationId: string): {
  view: Signal<LiveView | undefined>
  fault: Signal<FaultData | undefined>
} {
  const view = useSignal<LiveView>()
  const fault = useSignal<FaultData>()

  function onEvents(events: WatchEvent[]): void {
    view.value = events.reduce(applyEvent, view.value as LiveView)
    fault.value = undefined
    if (events.some(({ type }) => type === 'heading')) void conversations.refresh()
  }

  async function watch(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !fault.value?.badInput) {
      await call('conversation.watch', { conversationId }, { onEvents, signal }).catch((error: unknown) => {
        if (toFault(error).code !== 'supervisor.crashed') fault.value = toFault(error)
      })
      await new Promise((resolve) => setTimeout(resolve, reconnectMs))
    }
  }

  useEffect(() => {
    const leaving = new AbortController()
    void watch(leaving.signal)
    return () => leaving.abort()
  }, [])
  return { view, fault }
}
