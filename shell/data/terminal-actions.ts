import path from 'node:path'
import { type BackedUp, dataFault, type Progress, type Restored } from '../../contracts/data.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { answer } from '../cli/answer.ts'
import { askQuestion } from '../cli/prompts.ts'
import type { Session } from '../cli/session.ts'
import { err, out } from '../cli/terminal.ts'
import { wantedDataFolder } from '../owner/data-folder.ts'

interface Options {
  json?: true
  overwrite?: true
  workspace?: true
  yes?: true
}

const mostSkippedShown = 10

export function backUp({ call }: Session, given: string, options: Options): Promise<void> {
  const onEvents = showProgress((made: BackedUp) =>
    answer(options, made, ({ file, bytes, skipped }) => {
      out.line(
        `Backed up to ${file} (${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 3 })} MB). It holds no keys.`,
      )
      if (skipped.length > 0) err.line(`Left out, as unreadable or as links to elsewhere (${skipped.length}):`)
      for (const entry of skipped.slice(0, mostSkippedShown)) err.line(`  ${entry}`, 'dim')
    }),
  )
  const file = path.resolve(given) + (/[\\/]$/.test(given) ? path.sep : '')
  return call('data.backup', { file, overwrite: options.overwrite }, { onEvents })
}

export function restore({ call }: Session, file: string, options: Options): Promise<void> {
  const onEvents = showProgress((restored: Restored) =>
    answer(options, restored, ({ madeAt, setAside }) => {
      out.line(`Restored the backup of ${new Date(madeAt).toLocaleString()}.`)
      out.line(`What was there before is in ${setAside}.`)
    }),
  )
  return call('data.restore', { file: path.resolve(file) }, { onEvents })
}

export async function clear({ call, interrupted }: Session, options: Options): Promise<void> {
  if (!options.yes) await confirm(options, interrupted)
  const cleared = await call('data.clear', { workspace: options.workspace })
  await answer(options, cleared, () => out.line('Cleared.'))
  if (cleared.keysLeft.length > 0) throw dataFault('keysLeft', { names: cleared.keysLeft.join(', ') })
}

async function confirm({ workspace }: Options, signal: AbortSignal): Promise<void> {
  if (!process.stdin.isTTY || !err.isTerminal) throw dataFault('unconfirmed')
  err.line(`From ${wantedDataFolder()}, this deletes for good all conversations, projects, connections and their`)
  err.line('keys, settings, checkpoints, artifacts and set-aside copies.')
  err.line(
    `The default workspace's files ${workspace ? 'go too' : 'stay'}. Projects' own folders and your backups stay.`,
  )
  const [typed = ''] = await askQuestion({ question: 'Type "yes" to go ahead.' }, signal)
  if (typed.toLowerCase() !== 'yes') throw stopFault('cancelled')
}

/** On a terminal, one line counts up until the last event comes. */
function showProgress<Done extends { type: 'done' }>(
  finish: (done: Done) => Promise<void>,
): (events: (Progress | Done)[]) => Promise<void> {
  return async (events) => {
    for (const event of events) {
      if (err.isTerminal)
        process.stderr.write(`${event.type === 'done' ? '    ' : `${Math.round(event.fraction * 100)}%`}\r`)
      if (event.type === 'done') await finish(event)
    }
  }
}
