import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { rgPath } from '@vscode/ripgrep'
import picomatch from 'picomatch'
import * as z from 'zod/mini'
import { toolFault } from '../../contracts/tool-faults.ts'
import { bestSandbox } from '../processes/confinement.ts'
import { commandEnvironment } from '../processes/environment.ts'
import { entryAt, isWithin } from '../processes/paths.ts'
import { runProcess } from '../processes/run-process.ts'
import type { CommandLine } from '../processes/sandbox.ts'
import { rightTo, type Space, spaceOf } from '../processes/space.ts'
import { Findings } from './findings.ts'
import { GivenPath, locate, readBytes, withFile } from './open-file.ts'
import { encodingOf } from './text.ts'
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

    const ripgrep = async (findings: Findings, args: string[]): Promise<unknown> => {
      const line = await confined(space, root, [rgPath, ...always(root), ...args])
      const scope = call.child()
      const onOutput = (bytes: Buffer): void => {
        findings.add(bytes)
        if (findings.full && !scope.signal.aborted) scope.cancel('cancelled')
      }
      return runProcess(scope, { line, folder: space.folder, environment: commandEnvironment(space), onOutput })
    }
    const wanted = globTest(search.glob, space.folder, root)
    const findings = new Findings(space, Boolean(search.pattern), wanted)
    const ending = await ripgrep(findings, [...matching(search), '--', root])

    // ripgrep takes files to be UTF-8 or UTF-16, which matters only to a pattern that goes beyond ASCII.
    if (/[^\0-\x7f]/.test(search.pattern ?? '') && !findings.full && !findings.complaint && !call.signal.aborted) {
      const others = new Findings(space, false, wanted)
      await ripgrep(others, ['--files-with-matches', '--invert-match', '--regexp=^.*$', '--', root])
      for (const [encoding, files] of await byEncoding(others.files)) {
        if (findings.full || call.signal.aborted) break
        await ripgrep(findings, [`--encoding=${encoding}`, ...matching(search), '--', ...files])
      }
    }
    const text = findings.toString()
    if (call.signal.aborted) return { text, failed: true }
    // ripgrep also exits with 2, but says nothing, when it could not read some file.
    if (!text && findings.complaint && ending !== 0) throw toolFault('searchFailed', { reason: findings.complaint })
    return text || '[Nothing was found]'
  },
})

function always(root: string): string[] {
  return [
    ...['--no-config', '--no-messages', '--hidden', '--no-require-git', '--null', '--crlf', '--with-filename'],
    ...['--line-number', '--no-heading', '--max-columns=500', '--max-columns-preview', '--glob=!.git'],
    ...(isWithin(root, '/proc') ? ['--one-file-system'] : []),
  ]
}

function matching({ pattern, literal, ignoreCase }: z.infer<typeof Search>): string[] {
  return [
    ...(literal ? ['--fixed-strings'] : []),
    ...(ignoreCase ? ['--ignore-case'] : []),
    pattern ? `--regexp=${pattern}` : '--files',
  ]
}

/** ripgrep's own globs outrank `.gitignore`, and would bring in the secrets and dependencies that it hides. */
function globTest(glob: string | undefined, folder: string, root: string): (file: string) => boolean {
  if (!glob) return () => true
  const excludes = glob.startsWith('!')
  const pattern = glob.slice(Number(excludes))
  const matches = picomatch(pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`, {
    dot: true,
    windows: process.platform === 'win32',
  })
  return (file) => file === root || excludes !== [folder, root].some((base) => matches(path.relative(base, file)))
}

async function byEncoding(files: string[]): Promise<Map<string, string[]>> {
  const encodings = new Map<string, string>()
  for (const file of files) {
    const head = await withFile(file, (descriptor) => readBytes(descriptor, 0, 262_144)).catch(() => undefined)
    if (head) encodings.set(file, encodingOf(head))
    await setImmediate()
  }
  return Map.groupBy(encodings.keys(), (file) => encodings.get(file) as string)
}

/** Where commands can write, one could swap a folder for a link in mid-search, so there ripgrep is confined too. */
async function confined(space: Space, root: string, line: CommandLine): Promise<CommandLine> {
  const sandbox =
    space.confined && process.platform !== 'win32' && rightTo(space, root) === 'write' && (await bestSandbox())
  if (!sandbox) return line
  // Landlock cannot let a folder be listed without all that is under it. What is hidden is still kept from the findings.
  const holdsHidden = space.rules.some((rule) => rule.right === 'hidden' && isWithin(root, rule.path))
  return holdsHidden && sandbox.confinement.mechanism === 'landlock' ? line : sandbox.confine(space, line)
}
