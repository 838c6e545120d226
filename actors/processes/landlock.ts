import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { spaceFault } from '../../contracts/space.ts'
import { neededByCommands } from './needed-by-commands.ts'
import { entriesOf, entryAt, isWithin, realPath } from './paths.ts'
import type { CommandLine, Sandbox } from './sandbox.ts'
import { type Rule, rightTo, rulesFor, type Space } from './space.ts'

const devices = ['/dev/null', '/dev/zero', '/dev/full', '/dev/random', '/dev/urandom']

/** With its capabilities, root can read any process's environment in spite of Landlock. */
const withoutCapabilities: CommandLine = ['/usr/bin/setpriv', '--bounding-set=-all', '--inh-caps=-all', '--']

export const landlock: Sandbox = {
  confinement: {
    level: 'partial',
    mechanism: 'landlock',
    gaps: [spaceFault('codeWritable').toJSON(), spaceFault('socketsReachable').toJSON()],
  },
  async confine(space, command) {
    const { grantArgs, launcherPath } = await import('@deepseek-ai/node-addon-landlock-run')
    const granted = grants(space, command[0])
    const having = (right: Rule['right']): string[] =>
      granted.flatMap((rule) => (rule.right === right ? rule.path : []))
    const flags = grantArgs({ readOnly: [...having('read'), '/proc'], readWrite: [...having('write'), ...devices] })
    const line: CommandLine = [launcherPath(), ...flags, '--', ...command]
    return process.getuid?.() === 0 ? [...withoutCapabilities, ...line] : line
  },
}

/**
 * Landlock only allows, and a grant covers all under it. So a folder that holds something hidden is not granted, and
 * its other entries are, one by one. Nor can it guard a path inside a folder that is writable.
 */
function grants(space: Space, program: string): Rule[] {
  const hidden = space.rules.filter((rule) => rule.right === 'hidden' && fs.existsSync(rule.path))
  const withheld = [...hidden.map((rule) => rule.path), '/dev']
  const temporary = [realPath(os.tmpdir()), '/tmp']

  function grant(rule: Rule): Rule[] {
    if (withheld.includes(rule.path) || rightTo(space, rule.path) === 'hidden') return []
    if (!withheld.some((file) => isWithin(rule.path, file))) return [rule]
    // The launcher fails on an entry that has gone meanwhile, as temporary ones do.
    if (rule.right === 'read' && temporary.includes(rule.path)) return []
    const entries = entriesOf(rule.path).filter((entry) => entry.isDirectory() || entry.isFile())
    return entries.flatMap(({ name }) => grant({ ...rule, path: path.join(rule.path, name) }))
  }

  const needed = neededByCommands(program).filter((file) => temporary.some((folder) => isWithin(folder, file)))
  const open = space.rules.filter((rule) => rule.right === 'write' || rule.right === 'read')
  const roots = [...rulesFor('read', ['/', ...needed]), ...open]
  return roots.filter((rule) => entryAt(rule.path)).flatMap(grant)
}

/** On an older kernel the launcher opens every command's output with a notice, which is no part of it. */
export function withoutLandlockNotice(output: string): string {
  return output.replace(/^landlock-run: partial enforcement.*\n/, '')
}
