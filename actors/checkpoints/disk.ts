import fs, { type Stats } from 'node:fs'
import path from 'node:path'
import { asStorageFault } from '../database/storage-fault.ts'
import { type BytePath, onDisk, readable } from './byte-path.ts'

const outOfReach = [
  'ENOENT',
  'ENOTDIR',
  'EISDIR',
  'EINVAL',
  'ELOOP',
  'ENAMETOOLONG',
  'EACCES',
  'EPERM',
  'EBUSY',
  'ENXIO',
]

/** Undefined if the path has gone, has become something else, or is closed to us. A failing disk is a fault. */
export function reach<Result>(file: BytePath, work: (file: Buffer) => Result): Result | undefined {
  try {
    return work(onDisk(file))
  } catch (error) {
    if (outOfReach.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw asStorageFault(error, readable(file))
  }
}

const lstat = (file: Buffer): Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false })

export function statsOf(file: BytePath): Stats | undefined {
  return reach(file, lstat)
}

export function targetOf(link: BytePath): string | undefined {
  return reach(link, (file) => fs.readlinkSync(file, 'latin1'))
}

export function realPathOf(file: BytePath): BytePath | undefined {
  return reach(file, (bytes) => fs.realpathSync.native(bytes, 'latin1'))
}

/** Whether the folder above it exists, with no link on the way there. */
export function hasRealParent(file: BytePath): boolean {
  const parent = path.dirname(file)
  return realPathOf(parent) === parent
}

/** The bytes of a regular file. It follows no link, and does not wait on a pipe that has taken the file's place. */
export function bytesOf(file: BytePath, maxBytes: number): Buffer | undefined {
  return reach(file, (name) => {
    const descriptor = fs.openSync(name, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK)
    try {
      const stats = fs.fstatSync(descriptor)
      return stats.isFile() && stats.size <= maxBytes ? fs.readFileSync(descriptor) : undefined
    } finally {
      fs.closeSync(descriptor)
    }
  })
}

/** How far a file's timestamp may lag behind the clock. Whole seconds mean a coarse file system, such as FAT. */
export function tickOf(timestamp: number): number {
  return timestamp % 1000 === 0 ? 2000 : 20
}
