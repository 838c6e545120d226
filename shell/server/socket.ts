import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { type WebSocket, WebSocketServer } from 'ws'
import type { PassCall } from '../../contracts/api.ts'
import { toFault } from '../../contracts/fault.ts'
import { longestLagBytes } from './answer-call.ts'
import type { Gate } from './gate.ts'

const sockets = new WebSocketServer({ noServer: true, maxPayload: 65_536 })
const greetingMs = 5000

/**
 * Serves an endless stream over a WebSocket, since a browser allows all its windows together only six plain requests to
 * one server. The caller sends `{ token, input }`, and gets arrays of events, or `{ fault }`.
 */
export function streamOverSocket(
  call: PassCall,
  gate: Gate,
  name: string,
  request: IncomingMessage,
  connection: Duplex,
  head: Buffer,
): void {
  sockets.handleUpgrade(request, connection, head, (socket) => {
    const caller = new AbortController()
    const silence = setTimeout(() => socket.terminate(), greetingMs).unref()
    socket.on('error', () => socket.terminate()).on('close', () => caller.abort())
    socket.once('message', async (greeting) => {
      clearTimeout(silence)
      try {
        const { token, input } = JSON.parse(String(greeting))
        await gate.checkToken(`Bearer ${token}`)
        await call(name, input, { signal: caller.signal, onEvents: (events) => send(socket, events) })
      } catch (error) {
        send(socket, { fault: toFault(error) })
      }
      socket.close()
    })
  })
}

function send(socket: WebSocket, frame: unknown): void {
  if (socket.bufferedAmount > longestLagBytes) socket.terminate()
  else socket.send(JSON.stringify(frame))
}
