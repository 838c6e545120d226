import type { Command } from '@commander-js/extra-typings'
import type { Status } from '../../../contracts/system.ts'
import { answer } from '../answer.ts'
import { jsonOption } from '../arguments.ts'
import { accessFromEnvironment } from '../environment.ts'
import type { Session } from '../session.ts'
import { out, word } from '../terminal.ts'

export function addStatus(program: Command, { call }: Session): void {
  program
    .command('status')
    .description('show the data folder, the model, where keys are kept and how commands are confined')
    .addOption(jsonOption())
    .action(async (options) => answer(options, await call('status', { access: accessFromEnvironment() }), describe))
}

async function describe({ version, home, pid, model, keys, confinement }: Status): Promise<void> {
  const row = (label: string, text: string): void => out.line(label.padEnd(13) + text)
  row('Troupe', pid === process.pid ? version : `${version}, running as process ${pid}`)
  row('Data folder', home)
  row(
    'Model',
    model
      ? `${model.model} at ${model.url} (${model.name ?? 'from the environment'})`
      : 'none; see "troupe connection add --help"',
  )
  row(
    'Keys',
    keys.kind === 'keychain'
      ? 'in the system keychain'
      : `no keychain is in use, so in the owner-only file ${keys.path}`,
  )
  row('Confinement', confinement.mechanism ? `${confinement.level} (${confinement.mechanism})` : confinement.level)
  for (const gap of confinement.gaps) row('', await word(gap))
}
