import type { AnyActorRef } from 'xstate'
import type { Ask, Contract, EventOf, Message, Messages, OutputOf, ParsedInputOf } from '../contracts/actor.ts'
import type { Clock } from './clock.ts'
import type { Scope, ScopeOptions } from './scope.ts'

/** What the supervisor gives an actor for one incarnation. `Services` is whatever its thread offers. */
export interface ActorContext<Services = unknown> {
  readonly id: string
  readonly services: Services
  readonly clock: Clock
  /** Aborts when this incarnation sleeps or crashes. Nothing may be written after that. */
  readonly signal: AbortSignal
  readonly ask: Ask
  openScope(options?: ScopeOptions): Scope
}

/** One message, while it is being answered. */
export interface Call<Event = unknown> {
  /** Aborts when the caller loses interest or dies. */
  readonly signal: AbortSignal
  emit(event: Event): void
  /** A promise while the caller is behind with its events; a producer that can wait should. */
  backlog(): Promise<void> | undefined
}

/** Throw a `Fault` to refuse the message. Any other error crashes the actor. */
export type Handler<M extends Message> = (
  input: ParsedInputOf<M>,
  call: Call<EventOf<M>>,
) => OutputOf<M> | Promise<OutputOf<M>>

export type Handlers<Accepted extends Messages> = { [Type in keyof Accepted]: Handler<Accepted[Type]> }

export interface Behaviour<Accepted extends Messages> {
  /** They start in the order that their messages were sent, and one may still be waiting when the next starts. */
  handlers: Handlers<Accepted>
  /**
   * Made with `createActor(machine, { clock })` and not yet started: the supervisor starts, traces and stops it.
   * The actor may sleep only while each of its active leaf states is final or has the tag `resting`.
   */
  machine?: AnyActorRef
}

export interface ActorDefinition<Services = unknown> {
  contract: Contract
  activate(context: ActorContext<Services>): Behaviour<Messages> | Promise<Behaviour<Messages>>
}

/** `activate` runs each time the actor wakes or restarts, and recovers it from what it has stored. */
export function defineActor<Accepted extends Messages, Services = unknown>(
  contract: Contract<Accepted>,
  activate: (context: ActorContext<Services>) => Behaviour<Accepted> | Promise<Behaviour<Accepted>>,
): ActorDefinition<Services> {
  return { contract, activate } as unknown as ActorDefinition<Services>
}
