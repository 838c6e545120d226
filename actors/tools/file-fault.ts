import { type Fault, toFault } from '../../contracts/fault.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { asStorageFault } from '../database/storage-fault.ts'

const faultOfCode: Record<string, 'missing' | 'notFolder' | 'isFolder' | 'linkLoop'> = {
  ENOENT: 'missing',
  ENOTDIR: 'notFolder',
  EISDIR: 'isFolder',
  ELOOP: 'linkLoop',
}

/** Words what the system refused about `path`. */
export function asFileFault(error: unknown, path: string): Fault {
  const name = faultOfCode[(error as NodeJS.ErrnoException).code ?? '']
  return name ? toolFault(name, { path }) : toFault(asStorageFault(error, path))
}
