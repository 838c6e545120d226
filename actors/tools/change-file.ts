import fs from 'node:fs'
import path from 'node:path'
import { spaceFault } from '../../contracts/space.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { entryAt } from '../processes/paths.ts'
import { gitGuardsOf, workTreesAbove } from '../processes/repositories.ts'
import { guardSpace, rightTo, type Space, spaceOf } from '../processes/space.ts'
import { asFileFault } from './file-fault.ts'
import { locate, readBytes, withFile } from './open-file.ts'
import { replaceFile } from './replace-file.ts'
import { mostFileBytes } from './text.ts'
import type { ToolHost } from './types.ts'

/** A `.git` in any spelling that a file system takes for it. */
const inGitFolder = /(^|[\\/])(\.git[. ]*|git~1)($|[\\/:])/i

/**
 * Gives a file the bytes that `change` makes of its present ones, if the space allows it, and says whether they differ.
 * A checkpoint is taken only when they do.
 */
export async function changeFile(
  host: ToolHost,
  given: string,
  signal: AbortSignal,
  change: (present: Buffer | undefined) => Buffer,
): Promise<boolean> {
  const space = spaceOf(host)
  const file = locate(space, given)
  checkWritable(space, host.installation, file)
  const present = entryAt(file) && (await readForChange(file))
  const bytes = change(present?.bytes)
  if (present?.bytes.equals(bytes)) return false
  await host.checkpointed([file], async () => {
    signal.throwIfAborted()
    await replaceFile(file, bytes, present?.found).catch((error) => Promise.reject(asFileFault(error, given)))
  })
  return true
}

function checkWritable(space: Space, installation: string, file: string): void {
  const { folder, temporary, confined } = space
  if (rightTo(space, file) !== 'write') throw spaceFault('outside', { path: file, folder, temporary })
  if (!confined) return
  const guarded = guardSpace(space, installation, workTreesAbove(file).flatMap(gitGuardsOf))
  if (inGitFolder.test(path.relative(folder, file)) || rightTo(guarded, file) !== 'write')
    throw spaceFault('guarded', { path: file })
}

function readForChange(file: string): Promise<{ bytes: Buffer; found: fs.Stats }> {
  return withFile(file, (descriptor, found) => {
    if (found.size > mostFileBytes) throw toolFault('tooLarge', { path: file, megabytes: mostFileBytes / 2 ** 20 })
    // Renaming over a file needs no right to it, but a read-only file should stay as it is.
    fs.accessSync(file, fs.constants.W_OK)
    return { bytes: readBytes(descriptor, 0, found.size), found }
  })
}
