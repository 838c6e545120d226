import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { withHome } from '../processes/paths.ts'

const mostFolders = 50

/** The folders whose path begins as typed, each ending in a separator. Hidden ones need their dot typed. */
export async function completeFolder(typed: string): Promise<string[]> {
  const given = typed === '' || typed === '~' ? os.homedir() + path.sep : withHome(typed)
  if (!path.isAbsolute(given)) return []
  const cut = Math.max(given.lastIndexOf('/'), given.lastIndexOf(path.sep)) + 1
  const [parent, start] = [given.slice(0, cut), given.slice(cut).toLowerCase()]
  const entries = await fs.promises.readdir(parent, { withFileTypes: true }).catch(() => [])
  return entries
    .filter((entry) => entry.isDirectory() && entry.name.toLowerCase().startsWith(start))
    .filter(({ name }) => start !== '' || !name.startsWith('.'))
    .map(({ name }) => parent + name + path.sep)
    .sort()
    .slice(0, mostFolders)
}
