import { commandLineFault } from '../../contracts/command-line.ts'
import type { Fault } from '../../contracts/fault.ts'

/** Why a file that was named on the command line could not be read. */
export function unreadable(path: string, error: unknown): Fault {
  const { code = '' } = error as NodeJS.ErrnoException
  return commandLineFault(code === 'ENOENT' ? 'noSuchFile' : 'unreadable', { path, reason: code })
}
