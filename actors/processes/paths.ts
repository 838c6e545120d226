import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const mostLinks = 40
const caseMatters = process.platform === 'linux'

/** The usual file systems of macOS and Windows ignore case, so there every spelling is the same path. */
const comparable = (file: string): string => (caseMatters ? file : file.normalize().toLowerCase())

/** Whether `file` is `folder` or lies under it. Both are absolute and normalised. */
export function isWithin(folder: string, file: string): boolean {
  const top = comparable(folder)
  const below = comparable(file)
  return (
    below.startsWith(top) && (below.length === top.length || below[top.length] === path.sep || top.endsWith(path.sep))
  )
}

/** The folders above a path, nearest first. */
export function* ancestorsOf(file: string): Generator<string> {
  for (let below = file, above = path.dirname(file); above !== below; below = above, above = path.dirname(above))
    yield above
}

/** A path as people type it, where `~` is their home folder. */
export const withHome = (typed: string): string => typed.replace(/^~(?=$|[\\/])/, () => os.homedir())

/** Where a path leads, even if its end does not exist yet or is a dangling link. A loop stays unresolved. */
export function realPath(file: string, linksLeft: number = mostLinks): string {
  try {
    return fs.realpathSync.native(file)
  } catch {
    const parent = path.dirname(file)
    if (parent === file) return file
    const place = path.join(realPath(parent, 0), path.basename(file))
    return linksLeft > 0 ? followFirstLink(place, linksLeft) : place
  }
}

function followFirstLink(file: string, linksLeft: number): string {
  for (const step of [file, ...ancestorsOf(file)].reverse()) {
    const target = linkTarget(step)
    if (target === undefined) continue
    return realPath(path.resolve(path.dirname(step), target, path.relative(step, file)), linksLeft - 1)
  }
  return file
}

export function linkTarget(file: string): string | undefined {
  return entryAt(file)?.isSymbolicLink() ? fs.readlinkSync(file) : undefined
}

/** What is at a path, without following a link there. What cannot be reached counts as absent. */
export function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** A folder's entries; none if it is absent or cannot be read. */
export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

/** The text of a small settings file; empty for anything else, since a command may have put a pipe there. */
export function settingsText(file: string): string {
  try {
    const found = fs.statSync(file, { throwIfNoEntry: false })
    return found?.isFile() && found.size < 1_000_000 ? fs.readFileSync(file, 'utf8') : ''
  } catch {
    return ''
  }
}
