import type { Confinement } from '../../contracts/space.ts'
import type { Space } from './space.ts'

/** A program and its arguments. */
export type CommandLine = [program: string, ...parameters: string[]]

/** One way for an operating system to hold commands to a space. */
export interface Sandbox {
  confinement: Confinement
  /** The command line that runs `command` inside the space. It may throw if the mechanism is not installed. */
  confine(space: Space, command: CommandLine): CommandLine | Promise<CommandLine>
}
