import path from 'node:path'
import type { Project } from '../../contracts/project.ts'
import { isWithin, realPath } from './paths.ts'
import { credentialPaths, startupPaths } from './user-paths.ts'

/** `guarded` is read-only because it decides what later runs unconfined. */
export type Right = 'write' | 'read' | 'guarded' | 'hidden'

/** What may be done with a path and all under it. The longest path wins and, of two alike, the later. */
export interface Rule {
  path: string
  right: Right
}

/** What a project's tools may reach. The file tools check it themselves; a sandbox enforces it on commands. */
export interface Space {
  folder: string
  confined: boolean
  /** The project's own folder in the data folder, which holds the next three. */
  own: string
  temporary: string
  cache: string
  /** Long results, saved for paging. */
  outputs: string
  rules: Rule[]
}

export interface SpaceOwner {
  project: Project
  home: string
  installation: string
}

/** What runs when Troupe starts, relative to its installation. */
const ownCode = ['dist', 'shell/launcher', 'node_modules', 'package.json']

export function spaceFolder(home: string, projectId: string): string {
  return path.join(home, 'spaces', projectId)
}

/** Whether a folder, given with no links in it, cannot be a project. */
export function isOffLimits(folder: string, home: string): boolean {
  if (isWithin(path.join(home, 'workspace'), folder)) return false
  return [home, ...credentialPaths()].some((hidden) => isWithin(hidden, folder))
}

export function rulesFor(right: Right, paths: string[]): Rule[] {
  return paths.map((file) => ({ path: file, right }))
}

/** The space as far as reading goes. Whoever may write adds the guards, with `guardSpace`. */
export function spaceOf({ project, home }: SpaceOwner): Space {
  const { folder } = project
  const confined = project.access === 'project'
  const own = spaceFolder(home, project.id)
  const [temporary, cache, outputs] = [path.join(own, 'tmp'), path.join(own, 'cache'), path.join(own, 'outputs')]
  const rules = [
    ...rulesFor('write', [folder, temporary, cache]),
    ...rulesFor('read', [outputs]),
    // /proc shows this process's environment, and with it the key.
    ...rulesFor('hidden', [home, '/proc', ...(confined ? credentialPaths() : [])]),
  ]
  return { folder, confined, own, temporary, cache, outputs, rules }
}

/** Makes what later runs unconfined read-only: Troupe's code, the user's start-up files and these Git paths. */
export function guardSpace(space: Space, installation: string, gitPaths: string[]): Space {
  const named = [...ownCodePaths(installation, space.folder), process.execPath, ...startupPaths(), ...gitPaths]
  const guards = new Set(named.flatMap((file) => [linkPlace(file), realPath(file)]))
  const exposed = [...guards].filter((file) => file !== space.folder && rightTo(space, file) === 'write')
  return { ...space, rules: [...space.rules, ...rulesFor('guarded', exposed)] }
}

/** An installed package also loads code from beside it, so the whole `node_modules` that holds it counts. */
function ownCodePaths(installation: string, folder: string): string[] {
  const holder = /^.*?[\\/]node_modules(?=[\\/])/.exec(installation)?.[0]
  const parts = ownCode.map((name) => path.join(installation, name))
  return holder && !isWithin(holder, folder) ? [holder] : parts
}

/** Where an entry itself is, as opposed to where it leads. */
function linkPlace(file: string): string {
  return path.join(realPath(path.dirname(file)), path.basename(file))
}

/** What may be done with a path that has no links in it. */
export function rightTo({ rules, confined }: Pick<Space, 'rules' | 'confined'>, file: string): Right {
  let best: Rule = { path: '', right: confined ? 'read' : 'write' }
  for (const rule of rules) if (rule.path.length >= best.path.length && isWithin(rule.path, file)) best = rule
  return best.right
}
