import fs from 'node:fs/promises'
import path from 'node:path'
import { newId } from '../../contracts/id.ts'
import { npmMirrors } from './environment.ts'
import { entriesOf, entryAt, settingsText } from './paths.ts'
import type { Space } from './space.ts'

const mostBytes = { temporary: 1e9, cache: 5e9 }
const measureEveryMs = 3_600_000

/** Makes the project's own folders before a command. Once an hour, one that has outgrown its limit is emptied. */
export async function prepareOwnFolders(space: Space, limits: typeof mostBytes = mostBytes): Promise<void> {
  const stamp = path.join(space.own, 'measured')
  await fs.mkdir(space.outputs, { recursive: true, mode: 0o700 })
  if (Date.now() - (entryAt(stamp)?.mtimeMs ?? 0) > measureEveryMs) {
    // On a full disk the stamp cannot be written, and emptying is what helps.
    await fs.writeFile(stamp, '').catch(() => {})
    for (const name of ['temporary', 'cache'] as const)
      if ((await sizeOf(space[name])) > limits[name]) await discard(space[name])
  }
  await Promise.all([space.temporary, space.cache].map((folder) => fs.mkdir(folder, { recursive: true, mode: 0o700 })))
  await copyNpmMirrors(space)
}

async function sizeOf(folder: string): Promise<number> {
  let bytes = 0
  for (const entry of await fs.readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name)
    bytes += entry.isDirectory() ? await sizeOf(file) : (entryAt(file)?.size ?? 0)
  }
  return bytes
}

async function discard(folder: string): Promise<void> {
  const discarded = `${folder}-${newId()}`
  await fs.rename(folder, discarded)
  await unlock(discarded)
  await fs.rm(discarded, { recursive: true, force: true })
}

/** Go, for one, makes its cache's folders read-only. */
async function unlock(folder: string): Promise<void> {
  await fs.chmod(folder, 0o700)
  for (const entry of entriesOf(folder)) if (entry.isDirectory()) await unlock(path.join(folder, entry.name))
}

/** It is renamed into place, because a command may have left a link under that name. */
async function copyNpmMirrors({ own, cache }: Space): Promise<void> {
  const [mirrors, file, draft] = [npmMirrors(), path.join(cache, 'npmrc'), path.join(own, `npmrc-${newId()}`)]
  if (mirrors === settingsText(file)) return
  await fs.writeFile(draft, mirrors)
  await fs.rename(draft, file).catch(() => fs.rm(draft))
}
