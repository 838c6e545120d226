import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import * as z from 'zod/mini'
import { spaceFault } from '../../contracts/space.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { realPath, withHome } from '../processes/paths.ts'
import { rightTo, type Space } from '../processes/space.ts'
import { asFileFault } from './file-fault.ts'

export const GivenPath = z.string().check(z.minLength(1), z.maxLength(4096), z.regex(/^[^\0]*$/))

const { O_RDONLY, O_NONBLOCK = 0, O_NOFOLLOW = 0, O_DIRECTORY = 0 } = fs.constants
/** macOS can refuse a link anywhere in a path; Node has no name for that flag. */
export const noLinks = process.platform === 'darwin' ? 0x20000000 : O_NOFOLLOW

/** Where a path that the model gave really leads. It throws if that is hidden. */
export function locate(space: Space, given: string): string {
  const expanded = withHome(given).replace(/^\$TMPDIR(?=$|[\\/])/, () =>
    space.confined ? space.temporary : os.tmpdir(),
  )
  const file = realPath(path.resolve(space.folder, expanded))
  if (rightTo(space, file) === 'hidden') throw spaceFault('hidden', { path: given })
  return file
}

/** Opens a located path, and makes sure that no link has been swapped into it since it was checked. */
function openExactly(file: string, flags: number): number {
  const descriptor = fs.openSync(file, O_RDONLY | O_NONBLOCK | noLinks | flags)
  const opened = process.platform === 'linux' ? fs.readlinkSync(`/proc/self/fd/${descriptor}`) : realPath(file)
  if (opened === file) return descriptor
  fs.closeSync(descriptor)
  throw toolFault('changedMeanwhile', { path: file })
}

/** Lends `use` a located regular file. Anything else is refused unopened, since opening a device can act on it. */
export async function withFile<Result>(
  file: string,
  use: (descriptor: number, found: fs.Stats) => Result | Promise<Result>,
): Promise<Result> {
  let descriptor: number | undefined
  try {
    const found = fs.statSync(file)
    if (!found.isFile()) throw toolFault(found.isDirectory() ? 'isFolder' : 'special', { path: file })
    descriptor = openExactly(file, 0)
    return await use(descriptor, found)
  } catch (error) {
    throw asFileFault(error, file)
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

/** Lends `use` a name for a located folder which, on Linux, stays with that folder whatever becomes of its path. */
export async function withFolder<Result>(
  folder: string,
  use: (anchor: string) => Result | Promise<Result>,
): Promise<Result> {
  if (process.platform === 'win32') return use(folder)
  const descriptor = openExactly(folder, O_DIRECTORY)
  try {
    return await use(process.platform === 'linux' ? `/proc/self/fd/${descriptor}` : folder)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** Up to `length` bytes from `position`. */
export function readBytes(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position))
}
