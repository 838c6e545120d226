import * as comlink from 'comlink'
import { Fault, type FaultData, toFault } from '../contracts/fault.ts'
import type { Amounts, RecordedStep, StopReason } from '../contracts/supervision.ts'
import type { ProcessTree, ScopeOptions } from './scope.ts'

/** Names one incarnation of one actor. Whatever arrives from a life that has ended is dropped. */
export type Life = number

export interface Envelope {
  /** Numbered by the sender, and used to route events and to abandon the call. */
  callId: number
  type: string
  input: unknown
  wantsEvents: boolean
}

/** A message, by its place in the trace, or one of the actor's own steps, by its `number`. */
export type Cause = { seq: number } | { step: number }

export interface Step extends Omit<RecordedStep, 'seq' | 'address' | 'sender' | 'cause'> {
  life: Life
  /** Counts the steps of this life. */
  number: number
  cause?: Cause | undefined
  resting: boolean
}

/** What the root asks of a thread. */
export interface HostApi {
  activate(life: Life, address: string): Promise<void>
  deliver(life: Life, envelope: Envelope, seq: number): Promise<unknown>
  abandon(life: Life, callId: number): void
  receive(life: Life, callId: number, events: unknown[]): void | Promise<void>
  abortScope(life: Life, id: string, reason: StopReason): void
  /** Cancels what its machine or, if it has none, its handlers are doing. */
  cancel(life: Life, seq: number): void
  /** Ends the actor if it is still at rest, and says whether it was. */
  sleep(life: Life): boolean
  /** Cancels what the actor is doing, and ends it once it is at rest. */
  stop(life: Life): Promise<void>
  /** Ends the actor as it stands. */
  discard(life: Life): void
  ping(): void
  close(): void
}

/** What a thread asks of the root. */
export interface RootApi {
  ask(life: Life, address: string, envelope: Envelope, cause: Cause | undefined): Promise<unknown>
  abandon(life: Life, callId: number): void
  receive(life: Life, callId: number, events: unknown[]): void | Promise<void>
  record(steps: Step[]): void
  crashed(life: Life, reason: string): void
  /** The actor's machine has reached a final state. */
  finished(life: Life): void
  openScope(life: Life, id: string, options: ScopeOptions): Promise<void>
  remaining(id: string): Amounts
  reserve(id: string, amounts: Amounts): void
  settle(id: string, reserved: Amounts, used: Amounts): void
  own(id: string, tree: ProcessTree): Promise<void>
  cancelScope(id: string, reason: StopReason): void
  closeScope(id: string): Promise<void>
}

/** A `Worker`, or a `MessagePort` such as a worker's `parentPort`. */
export interface Port {
  postMessage(message: unknown): void
  on(event: 'message', listener: (data: object) => void): unknown
}

// Comlink keeps only the message of a thrown error; a fault must arrive with its code and details.
const thrown = comlink.transferHandlers.get('throw') as comlink.TransferHandler<{ value: unknown }, FaultData>
thrown.serialize = ({ value }) => [toFault(value).toJSON(), []]
thrown.deserialize = (data) => {
  throw new Fault(data)
}

/** Offers `local` on the port, and returns the other side. */
export function connect<Remote>(port: Port, local: object): comlink.Remote<Remote> {
  // Both directions share the port, so each side of comlink is shown only what is meant for it.
  const endpoint = (takesRequests: boolean): comlink.Endpoint => ({
    postMessage: (message) => port.postMessage(message),
    addEventListener(_type, listener) {
      const receive = listener as (event: unknown) => void
      port.on('message', (data) => 'path' in data === takesRequests && receive({ data }))
    },
    removeEventListener() {},
  })
  comlink.expose(local, endpoint(true))
  return comlink.wrap<Remote>(endpoint(false))
}
