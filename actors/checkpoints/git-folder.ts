import path from 'node:path'
import { type BytePath, childOf } from './byte-path.ts'
import { statsOf } from './disk.ts'

const within = (gitFolder: BytePath, file: BytePath): string =>
  file.slice(gitFolder.length + 1).replaceAll(path.sep, '/')

/** Survives a move and all that Git does, but not a new `git init`. Undefined if Git would see no repository here. */
export function identityOf(gitFolder: BytePath): string | undefined {
  const [head, refs, objects] = ['HEAD', 'refs', 'objects'].map((name) => statsOf(childOf(gitFolder, name)))
  return head && refs && objects && `${objects.ino} ${objects.birthtimeMs}`
}

/** Whether it is a hook or a config file, of the repository or of one of its submodules or linked work trees. */
export function isSetting(gitFolder: BytePath, file: BytePath): boolean {
  const name = within(gitFolder, file)
  const setting = /^((modules|worktrees)\/.+\/)?(hooks(\/.+)?|config(\.worktree)?|commondir)$/i
  return setting.test(name) && !/\/refs\/(heads|tags|remotes)\//.test(name)
}

export function isObject(gitFolder: BytePath, file: BytePath): boolean {
  return /^objects\/([0-9a-f]{2}\/.+|pack\/.+\.pack)$/.test(within(gitFolder, file))
}

/** Git never changes a file in such a folder, but only adds and deletes them. */
export function holdsLooseObjects(gitFolder: BytePath, folder: BytePath): boolean {
  return /^(modules\/.+\/)?objects\/[0-9a-f]{2}$/.test(within(gitFolder, folder))
}
