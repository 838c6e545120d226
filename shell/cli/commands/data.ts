import type { Command } from '@commander-js/extra-typings'
import { jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'

const actions = () => import('../../data/terminal-actions.ts')

export function addData(program: Command, session: Session): void {
  const data = program.command('data').description('back up, restore or clear the data folder')

  data
    .command('backup')
    .description('write conversations, settings, checkpoints, artifacts and the workspace to one file, without keys')
    .argument('[file]', 'a file, or a folder to put a dated one in', '.')
    .option('--overwrite', 'replace the file if it exists')
    .addOption(jsonOption())
    .action(async (file, options) => (await actions()).backUp(session, file, options))

  data
    .command('restore')
    .description('bring back a backup; work is interrupted, and the present data is set aside')
    .argument('<file>', 'the backup')
    .addOption(jsonOption())
    .action(async (file, options) => (await actions()).restore(session, file, options))

  data
    .command('clear')
    .description("delete conversations, projects, connections and keys, but no project's own files")
    .option('--workspace', "delete the default workspace's files too")
    .option('--yes', 'do not ask')
    .addOption(jsonOption())
    .action(async (options) => (await actions()).clear(session, options))
}
