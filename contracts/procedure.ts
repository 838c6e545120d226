import * as z from 'zod/mini'
import type { Contract, InputOf, Message, Messages, ParsedInputOf } from './actor.ts'
import { Id } from './id.ts'

/** One entry of the API. One that has `event` is a stream, and has no answer apart from its events. */
export interface Procedure extends Message {
  /** It may run for long, so an owner that is about to exit leaves it to the next one. */
  startsWork?: true
  /** It lasts until its caller leaves, so an owner does not stay alive for it. */
  endless?: true
  /** It has an `access` field, which a server fills from its own environment if the caller leaves it out. */
  takesAccess?: true
  /** The actor that answers it. A procedure without one is answered by the shell. */
  actor?: { contract: Contract; type: string; idField: string | undefined }
}

type Traits = Pick<Procedure, 'startsWork' | 'endless' | 'takesAccess'>

type WithId<Input, IdField extends string> = (string extends keyof Input ? unknown : Input) & Record<IdField, string>

type Offered<Prefix extends string, Accepted extends Messages, Type extends keyof Accepted, IdField extends string> = {
  [T in Type & string as `${Prefix}.${T}`]: Omit<Accepted[T], 'input'> & {
    input: z.ZodMiniType<WithId<ParsedInputOf<Accepted[T]>, IdField>, WithId<InputOf<Accepted[T]>, IdField>>
    actor: NonNullable<Procedure['actor']>
  }
}

/**
 * Offers some of an actor's messages as the procedures `prefix.message`. The rest stay between actors.
 * `idField` names the input field that says which actor, for a kind that has many.
 */
export function offer<
  Prefix extends string,
  Accepted extends Messages,
  const Type extends keyof Accepted & string,
  IdField extends string = never,
>(
  prefix: Prefix,
  contract: Contract<Accepted>,
  types: Type[],
  { idField, traits }: { idField?: IdField; traits?: Partial<Record<NoInfer<Type>, Traits>> } = {},
): Offered<Prefix, Accepted, Type, IdField> {
  const entries = types.map((type) => {
    const message = contract.messages[type] as Message
    const input = idField ? z.extend(message.input as z.ZodMiniObject, { [idField]: Id }) : message.input
    return [`${prefix}.${type}`, { ...message, ...traits?.[type], input, actor: { contract, type, idField } }]
  })
  return Object.fromEntries(entries)
}
