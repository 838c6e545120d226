import fs from 'node:fs'
import { open } from 'node:fs/promises'
import path from 'node:path'
import { newId } from '../../contracts/id.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { entryAt } from '../processes/paths.ts'
import { noLinks, withFolder } from './open-file.ts'

const { O_WRONLY, O_CREAT, O_EXCL } = fs.constants

/**
 * Writes a located file in one step, so that a crash or a full disk leaves the old one whole. `previous` is the file
 * as it was read; if someone has changed it since, theirs stays.
 */
export async function replaceFile(file: string, bytes: Buffer, previous: fs.Stats | undefined): Promise<void> {
  await makeFolder(path.dirname(file))
  await withFolder(path.dirname(file), async (anchor) => {
    const [draft, target] = [path.join(anchor, `.troupe-${newId()}`), path.join(anchor, path.basename(file))]
    try {
      await writeDraft(draft, bytes, previous)
      if (versionOf(entryAt(target)) !== versionOf(previous)) throw toolFault('changedMeanwhile', { path: file })
      fs.renameSync(draft, target)
    } catch (error) {
      fs.rmSync(draft, { force: true })
      throw error
    }
  })
}

function versionOf(found: fs.Stats | undefined): string | undefined {
  return found && `${found.ino} ${found.size} ${found.mtimeMs}`
}

/** One level at a time, so that no folder is made through a link. */
async function makeFolder(folder: string): Promise<void> {
  const parent = path.dirname(folder)
  if (entryAt(folder) || parent === folder) return
  await makeFolder(parent)
  await withFolder(parent, (anchor) => fs.mkdirSync(path.join(anchor, path.basename(folder)), { recursive: true }))
}

async function writeDraft(draft: string, bytes: Buffer, previous: fs.Stats | undefined): Promise<void> {
  const handle = await open(draft, O_WRONLY | O_CREAT | O_EXCL | noLinks, previous ? 0o600 : 0o666)
  try {
    await handle.writeFile(bytes)
    if (previous) {
      // Only root may give a file away; for anyone else it becomes theirs, as it does in an editor.
      await handle.chown(previous.uid, previous.gid).catch(() => {})
      await handle.chmod(previous.mode & 0o777)
    }
    await handle.sync()
  } finally {
    await handle.close()
  }
}
