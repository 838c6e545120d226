import fs from 'node:fs'
import path from 'node:path'
import type { Fault } from '../../contracts/fault.ts'
import { newId } from '../../contracts/id.ts'
import { spaceFault } from '../../contracts/space.ts'
import { type GitSetting, gitSettings, isHarmless } from './git-config.ts'
import { entriesOf, entryAt, isWithin, linkTarget, realPath } from './paths.ts'
import { findWorkTrees, gitFoldersOf, gitGuardsOf, gitStorageOf } from './repositories.ts'
import { guardSpace, rightTo, type Space } from './space.ts'

/** The space for one command. */
export interface CommandSpace {
  space: Space
  /**
   * A sandbox can guard only files and folders that exist. Call this when the command's processes are gone: it moves
   * aside what appeared at a guarded path or in a new repository's hooks and config, and says what it moved.
   */
  review(): Promise<Fault[]>
}

export async function commandSpace(base: Space, installation: string): Promise<CommandSpace> {
  if (!base.confined) return { space: base, review: async () => [] }
  const { workTrees, complete } = await findWorkTrees(base.folder)
  const known = workTrees.flatMap(gitFoldersOf)
  const isNew = noveltyTest(known, complete)
  const storage = gitStorageOf(base.folder).filter((rule) => rightTo(base, rule.path) === 'read')
  const open = { ...base, rules: [...base.rules, ...storage] }
  for (const gitFolder of known) if (rightTo(open, gitFolder) === 'write') makeHookFolder(gitFolder)

  const space = guardSpace(open, installation, workTrees.flatMap(gitGuardsOf))
  const isWritable = (file: string): boolean => rightTo(open, realPath(path.dirname(file))) === 'write'
  const unguardable = space.rules
    .filter(({ right }) => right === 'guarded')
    .map((rule) => ({ file: rule.path, link: linkTarget(rule.path) }))
    .filter(({ file, link }) => link !== undefined || !entryAt(file))

  async function review(): Promise<Fault[]> {
    const moved = unguardable.filter(({ file }) => isWritable(file)).flatMap(({ file, link }) => restore(file, link))
    const gitFolders = new Set((await findWorkTrees(base.folder)).workTrees.flatMap(gitFoldersOf))
    const added = [...gitFolders].filter((folder) => isNew(folder) && rightTo(open, folder) === 'write')
    return [...moved, ...added.flatMap((gitFolder) => disarm(gitFolder, base.folder))]
  }
  return { space, review }
}

/** A repository of the user's is not new for having been moved, or for having lain beyond an incomplete search. */
function noveltyTest(known: string[], complete: boolean): (gitFolder: string) => boolean {
  const identityOf = (folder: string): string => `${entryAt(folder)?.ino} ${entryAt(folder)?.birthtimeMs}`
  const identities = new Set(known.map(identityOf))
  const began = Date.now()
  return (folder) => !identities.has(identityOf(folder)) && (complete || (entryAt(folder)?.birthtimeMs ?? 0) >= began)
}

function makeHookFolder(gitFolder: string): void {
  const hooks = path.join(gitFolder, 'hooks')
  try {
    if (entryAt(path.join(gitFolder, 'config')) && !entryAt(hooks)) fs.mkdirSync(hooks)
  } catch {
    // The review covers a folder that could not be made.
  }
}

/** Puts a path back to being this link or, without one, absent. */
function restore(file: string, link: string | undefined): Fault[] {
  const present = entryAt(file) !== undefined
  if (present && link !== undefined && linkTarget(file) === link) return []
  const moved = present ? [setAside(file)] : []
  if (link !== undefined && entryAt(path.dirname(file))) fs.symlinkSync(link, file)
  return moved
}

function disarm(gitFolder: string, project: string): Fault[] {
  const hooks = path.join(gitFolder, 'hooks')
  const armed = linkTarget(hooks) !== undefined || entriesOf(hooks).some(({ name }) => !name.endsWith('.sample'))
  const configs = ['config', 'config.worktree'].map((name) => path.join(gitFolder, name))
  return [...(armed ? [setAside(hooks)] : []), ...configs.flatMap((config) => keepHarmless(config, project))]
}

/** The file is written again from the settings that were understood, so that no odd syntax can slip one through. */
function keepHarmless(config: string, project: string): Fault[] {
  const found = entryAt(config)
  if (!found) return []
  const settings = gitSettings(config)
  const leadsOut = ({ key, value }: GitSetting): boolean =>
    key === 'core.worktree' && !isWithin(project, realPath(path.resolve(path.dirname(config), value)))
  const harmless = settings.filter((setting) => isHarmless(setting) && !leadsOut(setting))
  const moved = found.isFile() && harmless.length === settings.length ? [] : [setAside(config)]
  const lines = harmless.flatMap(({ text }, index) => {
    const [header, setting] = text.split('\n')
    return harmless[index - 1]?.text.startsWith(`${header}\n`) ? [setting] : [header, setting]
  })
  const draft = `${config}.${newId()}`
  fs.writeFileSync(draft, `${lines.join('\n')}\n`, { flag: 'wx' })
  fs.renameSync(draft, config)
  return moved
}

function setAside(file: string): Fault {
  const aside = `${file}.disabled-${newId()}`
  const folder = path.dirname(file)
  // The command may have taken the right to write away from the folder, to keep its file in place.
  fs.chmodSync(folder, fs.statSync(folder).mode | 0o700)
  fs.renameSync(file, aside)
  return spaceFault('setAside', { path: file, aside })
}
