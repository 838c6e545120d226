import path from 'node:path'
import { ancestorsOf } from '../processes/paths.ts'
import { type BytePath, childOf, toBytePath } from './byte-path.ts'
import { bytesOf, statsOf } from './disk.ts'
import { stampOf } from './inspect.ts'
import { hashOf } from './store.ts'

/** What Git tracks in one work tree, with the folders that lead to it. Ignore rules do not apply to these. */
export interface Tracked {
  fingerprint: string
  has(file: BytePath): boolean
}

const maxIndexBytes = 200_000_000
const mostRemembered = 50
const remembered = new Map<BytePath, { stamp: string; tracked: Tracked }>()

export function trackedIn(workTree: BytePath): Tracked | undefined {
  const gitFolder = gitFolderOf(workTree)
  const index = childOf(gitFolder, 'index')
  const stats = statsOf(index)
  if (!stats) return undefined
  const stamp = stampOf(stats).join()
  const known = remembered.get(index)
  if (known?.stamp === stamp) return known.tracked

  const config = bytesOf(childOf(gitFolder, 'config'), 1_000_000)?.toString() ?? ''
  const names = namesIn(bytesOf(index, maxIndexBytes), /objectformat\s*=\s*sha256/i.test(config) ? 32 : 20)
  let paths: Set<BytePath> | undefined
  const tracked = {
    fingerprint: hashOf(names.join('\0')),
    has(file: BytePath): boolean {
      paths ??= withFolders(workTree, names)
      return paths.has(file)
    },
  }
  if (remembered.size >= mostRemembered) remembered.clear()
  remembered.set(index, { stamp, tracked })
  return tracked
}

/** In a linked work tree or a submodule, `.git` is a file that names the real folder. */
function gitFolderOf(workTree: BytePath): BytePath {
  const entry = childOf(workTree, '.git')
  const target = statsOf(entry)?.isFile() && /^gitdir: (.*)/.exec(bytesOf(entry, 10_000)?.toString() ?? '')?.[1]
  return target ? path.resolve(workTree, toBytePath(target)) : entry
}

/** Reads versions 2 to 4 of the format, so that Git need not be installed or run. A damaged index gives what it can. */
function namesIn(index: Buffer | undefined, hashBytes: number): string[] {
  if (!index || index.length < 12 || index.toString('latin1', 0, 4) !== 'DIRC') return []
  const [sharesPrefixes, count] = [index.readUInt32BE(4) === 4, index.readUInt32BE(8)]
  const names: string[] = []
  for (let start = 12; names.length < count && start + 44 + hashBytes < index.length; ) {
    const hasMoreFlags = index.readUInt16BE(start + 40 + hashBytes) & 0x4000
    let at = start + 42 + hashBytes + (hasMoreFlags ? 2 : 0)
    let prefix = ''
    if (sharesPrefixes) {
      let dropped = -1
      for (let byte = 0x80; byte & 0x80; dropped = (dropped + 1) * 128 + (byte & 0x7f)) byte = index[at++] ?? 0
      const previous = names.at(-1) ?? ''
      prefix = previous.slice(0, previous.length - dropped)
    }
    const end = index.indexOf(0, at)
    if (end < 0) break
    names.push(prefix + index.toString('latin1', at, end))
    start = sharesPrefixes ? end + 1 : start + ((end - start + 8) & ~7)
  }
  return names
}

function withFolders(workTree: BytePath, names: string[]): Set<BytePath> {
  const paths = new Set([workTree])
  for (const name of names) {
    const file = childOf(workTree, name.replaceAll('/', path.sep))
    paths.add(file)
    for (const folder of ancestorsOf(file)) {
      if (paths.has(folder)) break
      paths.add(folder)
    }
  }
  return paths
}
