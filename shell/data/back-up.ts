import fs from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { create } from 'tar'
import { asStorageFault } from '../../actors/database/storage-fault.ts'
import { type BackedUp, dataFault } from '../../contracts/data.ts'
import { newId } from '../../contracts/id.ts'
import { archiveEntries } from './archive-entries.ts'
import type { Chore } from './chore.ts'

export async function backUp(
  { home, file, overwrite }: { home: string; file: string; overwrite: boolean },
  chore: Chore,
): Promise<BackedUp> {
  function expectFree(): void {
    if (!overwrite && fs.lstatSync(file, { throwIfNoEntry: false })) throw dataFault('exists', { path: file })
  }
  const partial = `${file}.${newId()}.partial`
  const skipped: string[] = []
  try {
    expectFree()
    const output = fs.createWriteStream(partial, { fd: fs.openSync(partial, 'wx', 0o600), flush: true })
    const archive = create({ gzip: { level: 3 }, strict: true }, [archiveEntries(home, skipped, chore)])
    await pipeline(archive, output, { signal: chore.signal })
    expectFree()
    fs.renameSync(partial, file)
    return { type: 'done', file, bytes: fs.statSync(file).size, skipped: skipped.sort() }
  } catch (error) {
    if (fs.existsSync(partial)) fs.rmSync(partial)
    throw asStorageFault(error, file)
  }
}
