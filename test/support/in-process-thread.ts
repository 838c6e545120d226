import { EventEmitter } from 'node:events'
import { MessageChannel } from 'node:worker_threads'
import { hostActors } from '../../supervisor/host-actors.ts'

let lastThreadId = 1000

/** Stands where a `Worker` would: the real host behind a real port, but on this thread, where it can share a clock. */
export function inProcessThread(options) {
  const { port1, port2 } = new MessageChannel()
  const host = hostActors(port2, { paceMs: 0, ...options })
  const lifecycle = new EventEmitter()
  return {
    threadId: ++lastThreadId,
    postMessage: (message) => port1.postMessage(message),
    on: (event, listener) => port1.on(event, listener),
    once: (event, listener) => lifecycle.once(event, listener),
    async terminate() {
      port1.close()
      host.close()
      lifecycle.emit('exit')
    },
  }
}
