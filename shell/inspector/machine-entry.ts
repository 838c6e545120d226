import type { AnyStateMachine } from 'xstate'

export interface MachineEntry {
  /** The machine's id, which is the kind of the actors that run it. */
  kind: string
  /** Its file, within machines/, and the name that it is exported by. */
  file: string
  name: string
  /** The strings that its file mentions, with spaces between. */
  words: string
  load(): Promise<AnyStateMachine>
}
