import type { AskOptions, EventOf, Message, OutputOf, ParsedInputOf } from '../../../contracts/actor.ts'

/** The shell's answers to a set of procedures that no one actor answers. */
export type Answers<Procedures extends Record<string, Message>> = {
  [Name in keyof Procedures]: (
    input: ParsedInputOf<Procedures[Name]>,
    options: AskOptions<EventOf<Procedures[Name]>>,
  ) => OutputOf<Procedures[Name]> | Promise<OutputOf<Procedures[Name]>>
}
