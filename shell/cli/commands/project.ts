import fs from 'node:fs'
import path from 'node:path'
import { type Command, Option } from '@commander-js/extra-typings'
import { commandLineFault } from '../../../contracts/command-line.ts'
import { type Project, projectFault } from '../../../contracts/project.ts'
import { answer } from '../answer.ts'
import { jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

const which = 'its id, name or folder; by default the current folder'

export function addProject(program: Command, session: Session): void {
  const { call } = session
  const project = program.command('project').description('list, add and configure projects')

  project
    .command('list', { isDefault: true })
    .description('list the projects')
    .addOption(jsonOption())
    .action(async (options) => answer(options, await call('project.list', {}), describe))

  project
    .command('add')
    .description('make a folder a project, even your home folder')
    .argument('[folder]', 'by default the current one')
    .option('--name <name>', "by default the folder's")
    .addOption(jsonOption())
    .action(async (folder, options) => {
      const added = await call('project.add', { folder: path.resolve(folder ?? '.'), name: options.name })
      await answer(options, added, () => describe([added]))
    })

  project
    .command('set')
    .description("change a project's name or how far its tools may reach")
    .argument('[project]', which)
    .option('--name <name>', 'its name')
    .addOption(
      new Option('--access <reach>', 'its own folder, or all that you can').choices(['project', 'machine'] as const),
    )
    .addOption(
      new Option('--private-network <switch>', 'let web fetch reach private addresses').choices(['on', 'off'] as const),
    )
    .addOption(jsonOption())
    .action(async (given, { name, access, privateNetwork, ...options }) => {
      const { id } = given ? await findProject(session, given) : await projectHere(session)
      const changed = await call('project.update', {
        id,
        name,
        access,
        privateNetwork: privateNetwork && privateNetwork === 'on',
      })
      await answer(options, changed, () => describe([changed]))
    })

  project
    .command('remove')
    .description('forget a project that has no conversations; its files stay')
    .argument('[project]', which)
    .addOption(jsonOption())
    .action(async (given, options) => {
      const { id } = await findProject(session, given ?? '.')
      await answer(options, await call('project.remove', { id }))
    })
}

export async function findProject({ call }: Session, given: string): Promise<Project> {
  const all = await call('project.list', {})
  const folder = fs.existsSync(given) ? fs.realpathSync.native(given) : path.resolve(given)
  const named = all.filter(({ name }) => name === given)
  const found = all.find((project) => project.id === given || project.folder === folder)
  if (!found && named.length > 1) throw commandLineFault('ambiguousProject', { name: given })
  const project = found ?? named[0]
  if (!project) throw projectFault('notFound', { id: given })
  return project
}

/** The current folder becomes a project as it would for a turn, but the default workspace never stands in for it. */
async function projectHere(session: Session): Promise<Project> {
  await session.call('project.open', { folder: process.cwd() })
  return findProject(session, process.cwd())
}

function describe(projects: Project[]): void {
  if (projects.length === 0) return out.line('No project yet. "troupe run" makes one of the folder that it is run in.')
  const rows = projects.map(({ id, name, access, privateNetwork, folder }) => [
    id,
    name,
    access,
    privateNetwork ? 'on' : 'off',
    folder,
  ])
  out.table(['ID', 'NAME', 'ACCESS', 'PRIVATE NETWORK', 'FOLDER'], rows)
}
