import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { type Project, projectFault, projects } from '../../contracts/project.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { asStorageFault } from '../database/storage-fault.ts'
import { withHome } from '../processes/paths.ts'
import { isOffLimits, spaceFolder } from '../processes/space.ts'
import type { Context } from '../services.ts'
import { completeFolder } from './complete-folder.ts'
import type { FileFinder } from './file-finder.ts'
import { ProjectStore } from './store.ts'

export default defineActor(projects, (context: Context) => {
  const { services, signal } = context
  const { home } = services
  const workspace = path.join(home, 'workspace')
  const store = new ProjectStore(services.database(signal))
  let finder: FileFinder | undefined

  function add(folder: string, name: string = path.basename(folder) || folder): Project {
    if (isOffLimits(folder, home)) throw projectFault('offLimits', { folder })
    return store.at(folder) ?? store.add(folder, name)
  }

  function defaultWorkspace(): Project {
    try {
      fs.mkdirSync(workspace, { recursive: true })
    } catch (error) {
      throw asStorageFault(error, workspace)
    }
    return add(workspace, 'Workspace')
  }

  function enter(id: string): Project {
    const project = store.get(id)
    if (project.folder === workspace) return defaultWorkspace()
    if (!isFolder(project.folder)) throw projectFault('gone', { folder: project.folder })
    return project
  }

  return {
    handlers: {
      list: () => store.list(),
      get: ({ id }) => store.get(id),
      enter: ({ id }) => enter(id),
      async files({ id, query }) {
        const { FileFinder } = await import('./file-finder.ts')
        finder ??= new FileFinder(context)
        return finder.find(enter(id), query)
      },
      folders: ({ typed }) => completeFolder(typed),
      add: ({ folder, name }) => store.update(add(realFolder(withHome(folder))).id, { name }),
      open({ folder }) {
        if (folder === undefined) return defaultWorkspace()
        const real = realFolder(folder)
        return store.at(real) ?? (isTooWide(real) ? defaultWorkspace() : add(real))
      },
      update: ({ id, ...changes }) => store.update(id, changes),
      async remove({ id }) {
        store.remove(id)
        await fs.promises.rm(spaceFolder(home, id), { recursive: true, force: true })
      },
    },
  }
})

function realFolder(folder: string): string {
  if (!path.isAbsolute(folder)) throw projectFault('notAbsolute', { folder })
  if (!isFolder(folder)) throw projectFault('notAFolder', { folder })
  return fs.realpathSync.native(folder)
}

function isFolder(folder: string): boolean {
  return fs.existsSync(folder) && fs.statSync(folder).isDirectory()
}

/** A drive's root, the home folder, or a folder that holds the home folder. */
function isTooWide(folder: string): boolean {
  const userHome = fs.existsSync(os.homedir()) ? fs.realpathSync.native(os.homedir()) : os.homedir()
  return path.dirname(folder) === folder || (userHome + path.sep).startsWith(folder + path.sep)
}
