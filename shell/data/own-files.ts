import fs from 'node:fs'
import path from 'node:path'

const id = /^[0-9a-z]{16}$/

/**
 * What Troupe makes to hold a user's data, as names in each folder. The data folder, and even a folder of one of these
 * names, may hold other things too. The database is last, so that a clearing that was killed is seen to be unfinished.
 */
const ownNames: [folder: string, names: RegExp][] = [
  ['artifacts', /^[0-9a-z]{16}\.[\w+.-]+$/],
  ['checkpoints', id],
  ['spaces', id],
  ['cache', /^search\.db(-wal|-shm|-journal)?$/],
  ['backups', /^troupe-v\d+\.db(\.partial)?$/],
  ['.', /^troupe\.db(-wal|-shm|-journal)?$/],
]

export const ownFolders: string[] = ownNames.map(([folder]) => folder)

/** The paths of Troupe's own data that exist in a data folder, or in a copy that was set aside, relative to it. */
export function ownFiles(root: string): string[] {
  return ownNames.flatMap(([folder, names]) =>
    namesIn(path.join(root, folder))
      .filter((name) => names.test(name))
      .map((name) => path.join(folder, name)),
  )
}

/** None, if it is not a folder. */
export function namesIn(folder: string): string[] {
  return fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder).sort() : []
}
