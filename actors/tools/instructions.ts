import fs from 'node:fs'
import path from 'node:path'
import { toFault } from '../../contracts/fault.ts'
import type { ToolHost } from './types.ts'

const name = 'AGENTS.md'

/** The project's AGENTS.md as the first page that `read` gives. If it cannot be read, the model is told why. */
export async function readInstructions(
  host: Pick<ToolHost, 'project' | 'home' | 'installation'>,
): Promise<string | undefined> {
  if (!fs.existsSync(path.join(host.project.folder, name))) return undefined
  const { readPage } = await import('./read.ts')
  return readPage({ path: name }, host).then(
    ({ text }) => (text === '' ? undefined : text),
    (error) => `[${toFault(error).message}]`,
  )
}
