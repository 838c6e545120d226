import fs from 'node:fs'
import path from 'node:path'
import type { AskOptions } from '../../../contracts/actor.ts'
import { dataProcedures } from '../../../contracts/api/data.ts'
import { stopFault } from '../../../contracts/supervision.ts'
import { validate } from '../../../contracts/validate.ts'
import { backupSource, backupTarget, suggestBackup } from '../../data/backup-path.ts'
import { onOwnThread } from '../../data/on-own-thread.ts'
import { ownFiles } from '../../data/own-files.ts'
import { stagedFolder, swapIn, workFolder } from '../../data/swap.ts'
import type { Answers } from './types.ts'

interface OwnedFolder {
  home: string
  /** Interrupts all work, and keeps every database closed and every call waiting until `work` is done. */
  whileClosed<Result>(work: () => Result | Promise<Result>): Promise<Result>
}

export function answerAboutData(folder: OwnedFolder, name: string, input: unknown, options: AskOptions): unknown {
  const procedure = name as keyof typeof dataProcedures
  return dataAnswers(folder)[procedure](validate(dataProcedures[procedure].input, input) as never, options)
}

function dataAnswers({ home, whileClosed }: OwnedFolder): Answers<typeof dataProcedures> {
  /** The work folder is emptied before too, since a process that was killed leaves it behind. */
  async function withWorkFolder<Result>(work: () => Promise<Result>): Promise<Result> {
    const remove = (): Promise<void> => fs.promises.rm(workFolder(home), { recursive: true, force: true })
    await remove()
    fs.mkdirSync(workFolder(home), { mode: 0o700 })
    return work().finally(remove)
  }

  return {
    'data.suggest': suggestBackup,
    async 'data.backup'({ file, overwrite = false }, options) {
      const target = backupTarget(home, file)
      const made = await withWorkFolder(() => onOwnThread('backUp', { home, file: target, overwrite }, options))
      await options.onEvents?.([made])
    },
    async 'data.restore'({ file }, options) {
      const source = backupSource(home, file)
      const restored = await withWorkFolder(async () => {
        const { madeAt } = await onOwnThread('stageRestore', { home, file: source }, options)
        if (options.signal?.aborted) throw stopFault('cancelled')
        return { madeAt, setAside: await whileClosed(() => swapIn(home, replacedByRestore(home))) }
      })
      await options.onEvents?.([{ type: 'done', ...restored }])
    },
    'data.clear': ({ workspace = false }) => whileClosed(() => onOwnThread('clear', { home, workspace })),
  }
}

/** All that the backup holds, and the rest of Troupe's present data, which would not fit the restored database. */
function replacedByRestore(home: string): string[] {
  const whole = new Set([...fs.readdirSync(stagedFolder(home)), 'workspace'])
  return [...whole, ...ownFiles(home).filter((name) => !whole.has(name.split(path.sep)[0] ?? ''))]
}
