import type * as z from 'zod/mini'

/** One thing that can be asked, of an actor or of the API. */
export interface Message {
  input: z.ZodMiniType
  output: z.ZodMiniType
  /** What it streams before it answers. */
  event?: z.ZodMiniType
}

export type Messages = Record<string, Message>

export type InputOf<M extends Message> = z.input<M['input']>
export type ParsedInputOf<M extends Message> = z.output<M['input']>
export type OutputOf<M extends Message> = z.output<M['output']>
export type EventOf<M extends Message> = M extends { event: infer Schema } ? z.output<Schema> : never

declare const accepts: unique symbol

/** `kind:id`. The type remembers which messages the actor there accepts. */
export type Address<Accepted extends Messages = Messages> = string & { readonly [accepts]: Accepted }

/** All that one actor needs to know of another. */
export interface Contract<Accepted extends Messages = Messages> {
  kind: string
  messages: Accepted
  /** The address of the actor with this id; a kind that has only one actor needs none. */
  at(id?: string): Address<Accepted>
}

export function defineContract<Accepted extends Messages>(kind: string, messages: Accepted): Contract<Accepted> {
  return { kind, messages, at: (id = 'main') => `${kind}:${id}` as Address<Accepted> }
}

export function splitAddress(address: string): { kind: string; id: string } {
  const [kind = '', ...rest] = address.split(':')
  return { kind, id: rest.join(':') }
}

export interface AskOptions<Event = unknown> {
  /** Receives streamed events in order. The sender is held back while a returned promise is pending. */
  onEvents?: ((events: Event[]) => void | Promise<void>) | undefined
  /** Tells the receiver that the caller has lost interest. The receiver still answers. */
  signal?: AbortSignal | undefined
}

/** Sends a message, waking the actor if need be. It rejects only with a `Fault`, and never hangs on a dead thread. */
export type Ask = <Accepted extends Messages, Type extends keyof Accepted & string>(
  address: Address<Accepted>,
  type: Type,
  input: InputOf<Accepted[Type]>,
  options?: AskOptions<EventOf<Accepted[Type]>>,
) => Promise<OutputOf<Accepted[Type]>>
