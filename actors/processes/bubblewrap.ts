import fs from 'node:fs'
import os from 'node:os'
import { neededByCommands } from './needed-by-commands.ts'
import { ancestorsOf, entryAt, isWithin, realPath } from './paths.ts'
import type { Sandbox } from './sandbox.ts'
import { type Rule, rightTo, rulesFor, type Space } from './space.ts'

/** It starts unconfined, so it is never looked up on PATH, which may lead into a project. */
const places = ['/usr/bin/bwrap', '/usr/local/bin/bwrap', '/run/current-system/sw/bin/bwrap']

/** Other programs keep their sockets here: the session bus, Docker, ssh-agent, tmux, X11. Each is replaced by an empty one. */
const sharedFolders = (): string[] =>
  ['/tmp', '/var/tmp', '/run', '/var/run', '/var/snap', os.tmpdir(), process.env.XDG_RUNTIME_DIR ?? '/run']
    .map((folder) => realPath(folder))
    .filter((folder, index, all) => all.indexOf(folder) === index && entryAt(folder))

export const bubblewrap: Sandbox = {
  confinement: { level: 'full', mechanism: 'bubblewrap', gaps: [] },
  confine: (space, command) => [
    places.find((place) => fs.existsSync(place)) ?? '/usr/bin/bwrap',
    ...['--die-with-parent', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...mounts(space, command[0]),
    ...['--chdir', space.folder, '--', ...command],
  ],
}

/** Later mounts cover earlier ones, so they go from the shortest path to the longest. */
function mounts(space: Space, program: string): string[] {
  const emptied = sharedFolders().filter((folder) => rightTo(space, folder) === 'read')
  const rules = space.rules.filter((rule) => rule.path !== '/proc' && isMountable(rule.path))
  const kept = neededByCommands(program).filter(
    (file) =>
      !emptied.includes(file) && emptied.some((folder) => isWithin(folder, file)) && rightTo(space, file) === 'read',
  )
  const steps = [
    ...emptied.map((folder) => ({ path: folder, flags: ['--tmpfs', folder] })),
    ...[...rulesFor('read', kept), ...rulesFor('write', pinnedFolders(space, rules)), ...rules].map((rule) => ({
      path: rule.path,
      flags: mount(rule),
    })),
  ].sort((one, other) => one.path.length - other.path.length)
  const sealed = rules.filter((rule) => rule.right === 'hidden' && entryAt(rule.path)?.isDirectory())
  return [...steps.flatMap(({ flags }) => flags), ...sealed.flatMap((rule) => ['--remount-ro', rule.path])]
}

/** A path with a link in it is left to the rule for where it leads. */
function isMountable(file: string): boolean {
  return fs.existsSync(file) && realPath(file) === file
}

function mount({ path: file, right }: Rule): string[] {
  if (right !== 'hidden') return [right === 'write' ? '--bind' : '--ro-bind', file, file]
  return entryAt(file)?.isDirectory() ? ['--tmpfs', file] : ['--ro-bind', '/dev/null', file]
}

/** A mount point cannot be renamed. Without these, a command could move `.git` away and make another. */
function pinnedFolders(space: Space, rules: Rule[]): string[] {
  const above = new Set(rules.flatMap((rule) => (rule.right === 'write' ? [] : [...ancestorsOf(rule.path)])))
  return [...above].filter(
    (folder) => rightTo(space, folder) === 'write' && !rules.some((rule) => rule.path === folder),
  )
}
