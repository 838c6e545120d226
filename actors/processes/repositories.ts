import os from 'node:os'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { gitSettings } from './git-config.ts'
import { ancestorsOf, entriesOf, entryAt, realPath, settingsText } from './paths.ts'
import { type Rule, rulesFor } from './space.ts'

const mostFoldersSearched = 5000
const foldersPerSlice = 200

/** The folders at, above and under the project that have a `.git`. A huge project is searched only near its top. */
export async function findWorkTrees(folder: string): Promise<{ workTrees: string[]; complete: boolean }> {
  const found = workTreesAbove(folder)
  const queue = [folder]
  for (const [index, next] of queue.entries()) {
    for (const entry of entriesOf(next)) {
      if (entry.name.toLowerCase() === '.git') found.push(next)
      else if (entry.isDirectory() && entry.name !== 'node_modules' && queue.length < mostFoldersSearched)
        queue.push(path.join(next, entry.name))
    }
    if (index % foldersPerSlice === foldersPerSlice - 1) await setImmediate()
  }
  return { workTrees: found, complete: queue.length < mostFoldersSearched }
}

export function workTreesAbove(file: string): string[] {
  return [...ancestorsOf(file)].filter((folder) => entryAt(path.join(folder, '.git')))
}

/** The path that a one-line file of Git's names, relative to that file. */
function pointedAt(file: string): string | undefined {
  const target = settingsText(file)
    .replace(/^gitdir: /, '')
    .replace(/[\r\n]+$/, '')
  return target ? realPath(path.resolve(path.dirname(file), target)) : undefined
}

/** Each folder that Git takes hooks or config from: the repository's, its linked work trees' and its submodules'. */
export function gitFoldersOf(workTree: string): string[] {
  const entry = path.join(workTree, '.git')
  const own = pointedAt(entry) ?? realPath(entry)
  const common = pointedAt(path.join(own, 'commondir')) ?? own
  return [...new Set([own, common, ...gitFoldersUnder(common)])]
}

function gitFoldersUnder(gitFolder: string): string[] {
  const within = (folder: string): string[] =>
    entriesOf(folder)
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => path.join(folder, name))
      .flatMap((child) => (entryAt(path.join(child, 'HEAD')) ? [child, ...gitFoldersUnder(child)] : within(child)))
  return ['modules', 'worktrees'].flatMap((name) => within(path.join(gitFolder, name)))
}

/** Every path, present or not, through which this work tree's Git could be made to run a program. */
export function gitGuardsOf(workTree: string): string[] {
  const entry = path.join(workTree, '.git')
  const inEach = (...names: string[]): string[] =>
    folders.flatMap((folder) => names.map((name) => path.join(folder, name)))
  const folders = gitFoldersOf(workTree)
  const configs = new Set([...inEach('config', 'config.worktree'), ...userConfigs()])
  const hookFolders = inEach('hooks')
  for (const config of configs) {
    for (const { key, value } of gitSettings(config)) {
      if (/^include(if)?\.path$/.test(key)) configs.add(resolveSetting(path.dirname(config), value))
      // Husky points Git at .husky/_, whose scripts run those of the folder above.
      if (key === 'core.hookspath' && value) hookFolders.push(resolveSetting(workTree, value.replace(/\/_$/, '')))
    }
  }
  const linkedHooks = hookFolders.flatMap((folder) =>
    entriesOf(folder).flatMap((hook) => (hook.isSymbolicLink() ? path.join(folder, hook.name) : [])),
  )
  const pointer = entryAt(entry)?.isDirectory() ? [] : [entry]
  return [...pointer, ...configs, ...hookFolders, ...linkedHooks, ...inEach('commondir')]
}

function userConfigs(): string[] {
  return ['.gitconfig', '.config/git/config'].map((name) => path.join(os.homedir(), name))
}

function resolveSetting(base: string, value: string): string {
  return value.startsWith('~/') ? path.join(os.homedir(), value.slice(2)) : path.resolve(base, value)
}

/**
 * What a commit writes outside a project that is a linked work tree or a submodule. The repository must point back at
 * the project, or a planted `.git` file would open any repository to writing.
 */
export function gitStorageOf(folder: string): Rule[] {
  const entry = path.join(folder, '.git')
  const own = pointedAt(entry)
  if (!own) return []
  const common = pointedAt(path.join(own, 'commondir'))
  if (!common) {
    const workTree = gitSettings(path.join(own, 'config')).find(({ key }) => key === 'core.worktree')
    return workTree && realPath(path.resolve(own, workTree.value)) === folder ? rulesFor('write', [own]) : []
  }
  if (path.dirname(own) !== path.join(common, 'worktrees') || pointedAt(path.join(own, 'gitdir')) !== entry) return []
  const shared = ['objects', 'refs', 'logs', 'reftable'].map((name) => path.join(common, name))
  return [...rulesFor('read', [common]), ...rulesFor('write', [own, ...shared])]
}
