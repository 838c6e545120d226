import { rgPath } from '@vscode/ripgrep'
import * as z from 'zod/mini'
import { toolFault } from '../../contracts/tool-faults.ts'
import { bestSandbox } from '../processes/confinement.ts'
import { commandEnvironment } from '../processes/environment.ts'
import { entryAt, isWithin } from '../processes/paths.ts'
import { runProcess } from '../processes/run-process.ts'
import type { CommandLine } from '../processes/sandbox.ts'
import { rightTo, type Space, spaceOf } from '../processes/space.ts'
import { Findings } from './findings.ts'
import { GivenPath, locate } from './open-file.ts'
import { defineTool } from './tool.ts'

const words = z.optional(z.string().check(z.maxLength(10_000)))
const flag = z.optional(z.boolean())
const Search = z.strictObject({
  pattern: words,
  path: z.optional(GivenPath),
  glob: words,
  literal: flag,
  ignoreCase: flag,
})

export const tool = defineTool({
  input: Search,
  async run(search, host, call) {
    const space = spaceOf(host)
    const { path: given = '.' } = search
    const root = locate(space, given)
    const found = entryAt(root)
    if (!found?.isFile() && !found?.isDirectory()) throw toolFault(found ? 'special' : 'missing', { path: given })

    const line = await confined(space, root, ripgrepLine(search, root))
    const scope = call.child()
    const findings = new Findings(space, Boolean(search.pattern))
    const onOutput = (bytes: Buffer): void => {
      findings.add(bytes)
      if (findings.full && !scope.signal.aborted) scope.cancel('cancelled')
    }
    const ending = await runProcess(scope, {
      line,
      folder: space.folder,
      environment: commandEnvironment(space),
      onOutput,
    })
    const text = findings.toString()
    if (call.signal.aborted) return { text, failed: true }
    // ripgrep also exits with 2, but says nothing, when it could not read some file.
    if (!text && findings.complaint && ending !== 0) throw toolFault('searchFailed', { reason: findings.complaint })
    return text || '[Nothing was found]'
  },
})

function ripgrepLine({ pattern, glob, literal, ignoreCase }: z.infer<typeof Search>, root: string): CommandLine {
  return [
    rgPath,
    ...['--no-config', '--no-messages', '--hidden', '--no-require-git', '--null', '--crlf', '--with-filename'],
    ...['--line-number', '--no-heading', '--max-columns=500', '--max-columns-preview'],
    ...(glob ? [`--glob=${glob}`] : []),
    '--glob=!.git',
    ...(isWithin(root, '/proc') ? ['--one-file-system'] : []),
    ...(literal ? ['--fixed-strings'] : []),
    ...(ignoreCase ? ['--ignore-case'] : []),
    pattern ? `--regexp=${pattern}` : '--files',
    ...['--', root],
  ]
}

/** Where commands can write, one could swap a folder for a link in mid-search, so there ripgrep is confined too. */
async function confined(space: Space, root: string, line: CommandLine): Promise<CommandLine> {
  const sandbox =
    space.confined && process.platform !== 'win32' && rightTo(space, root) === 'write' && (await bestSandbox())
  return sandbox ? sandbox.confine(space, line) : line
}
