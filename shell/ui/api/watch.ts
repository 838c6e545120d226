import { type Signal, signal } from '@preact/signals'
import type { EventOf, InputOf } from '../../../contracts/actor.ts'
import type { Api } from '../../../contracts/api.ts'
import type { FaultData } from '../../../contracts/fault.ts'
import { token } from './login.ts'

/** False from when a stream is cut until one is back. */
export const online: Signal<boolean> = signal(true)

const reconnectMs = { first: 100, longest: 2000 }

interface Watcher<Event> {
  onEvents(events: Event[]): void
  /** The stream was refused or failed. Unless the request itself was wrong, it is tried again. */
  onFault?(fault: FaultData): void
}

/** Keeps an endless stream open, starting it afresh whenever it ends. Returns a function that stops it. */
export function watch<Name extends keyof Api>(
  name: Name,
  input: () => InputOf<Api[Name]>,
  { onEvents, onFault }: Watcher<EventOf<Api[Name]>>,
): () => void {
  let socket: WebSocket
  let stopped = false
  let waitMs = reconnectMs.first

  function connect(): void {
    if (stopped) return
    socket = new WebSocket(`ws://${location.host}/api/${name}`)
    socket.onopen = async () =>
      stopped ? socket.close() : socket.send(JSON.stringify({ token: await token, input: input() }))
    socket.onmessage = ({ data }) => stopped || receive(JSON.parse(data))
    socket.onclose = ({ wasClean }) => {
      if (!stopped && !wasClean) online.value = false
      setTimeout(connect, waitMs)
      waitMs = Math.min(waitMs * 2, reconnectMs.longest)
    }
  }

  function receive(frame: EventOf<Api[Name]>[] | { fault: FaultData }): void {
    online.value = true
    if (Array.isArray(frame)) {
      waitMs = reconnectMs.first
      return onEvents(frame)
    }
    stopped = Boolean(frame.fault.badInput)
    if (!frame.fault.code.match(/^supervisor\.(crashed|shuttingDown)$/)) onFault?.(frame.fault)
  }

  connect()
  return () => {
    stopped = true
    if (socket.readyState === WebSocket.OPEN) socket.close()
  }
}
