import { storageFault } from '../../contracts/storage.ts'

const faultOfSqliteCode: Record<number, 'locked' | 'unusable' | 'damaged' | 'full'> = {
  3: 'unusable', // PERM
  5: 'locked', // BUSY
  8: 'unusable', // READONLY
  10: 'unusable', // IOERR
  11: 'damaged', // CORRUPT
  13: 'full', // FULL
  14: 'unusable', // CANTOPEN
  26: 'damaged', // NOTADB
}

/** SQLite reports a disk with no room for its shared-memory file as this I/O error. */
const sharedMemoryCannotGrow = 4874

/** Words what the disk or SQLite refused about `path`. Any other error, such as wrong SQL, is returned as it is. */
export function asStorageFault(error: unknown, path: string): unknown {
  if (!(error instanceof Error)) return error
  const { code, errcode, syscall } = error as NodeJS.ErrnoException & { errcode?: number }
  if (code === 'ENOSPC' || code === 'EDQUOT' || errcode === sharedMemoryCannotGrow)
    return storageFault('full', { path })
  const name = syscall ? 'unusable' : faultOfSqliteCode[(errcode ?? 0) & 0xff]
  return name ? storageFault(name, { path, reason: error.message }) : error
}
