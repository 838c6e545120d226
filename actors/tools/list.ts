import type { Dirent } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod/mini'
import { rightTo, type Space, spaceOf } from '../processes/space.ts'
import { asFileFault } from './file-fault.ts'
import { GivenPath, locate, withFolder } from './open-file.ts'
import { defineTool } from './tool.ts'

const mostEntries = 10_000
const notEntered = new Set(['.git', 'node_modules'])

export const tool = defineTool({
  input: z.strictObject({ path: z.optional(GivenPath), depth: z.optional(z.int().check(z.gte(1), z.lte(20))) }),
  async run({ path: given = '.', depth = 1 }, host, { signal }) {
    const space = spaceOf(host)
    const folder = locate(space, given)
    const entries = await entriesIn(folder).catch((error) => Promise.reject(asFileFault(error, given)))
    const lines: string[] = []
    for await (const line of describe(space, folder, entries, depth)) {
      signal.throwIfAborted()
      if (lines.length === mostEntries) return `${lines.join('\n')}\n[The list stops at ${mostEntries} entries]`
      lines.push(line)
    }
    return lines.join('\n') || '[The folder is empty]'
  },
})

function entriesIn(folder: string): Promise<Dirent[]> {
  return withFolder(folder, (anchor) => fs.readdir(anchor, { withFileTypes: true }))
}

/** A folder ends in `/` and a link in `@`. Links are not followed. */
async function* describe(space: Space, folder: string, entries: Dirent[], depth: number): AsyncGenerator<string> {
  for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    const file = path.join(folder, entry.name)
    if (rightTo(space, file) === 'hidden') continue
    yield entry.name + (entry.isDirectory() ? '/' : entry.isSymbolicLink() ? '@' : '')
    if (!entry.isDirectory() || depth === 1 || notEntered.has(entry.name)) continue
    const inside = await entriesIn(file).catch(() => [])
    for await (const line of describe(space, file, inside, depth - 1)) yield `${entry.name}/${line}`
  }
}
