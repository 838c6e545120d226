import fs from 'node:fs/promises'
import path from 'node:path'
import { newId } from '../../contracts/id.ts'
import { entriesOf, entryAt } from '../processes/paths.ts'
import { type SpaceOwner, spaceOf } from '../processes/space.ts'
import { asFileFault } from './file-fault.ts'
import { HeadAndTail } from './head-and-tail.ts'
import { mostSavedCharacters } from './tool.ts'

const shownCharacters = 15_000
const kept = { files: 200, bytes: 100_000_000 }

/** The head and tail of a long result, and between them where the whole of it can be read. */
export async function shorten(text: string, owner: SpaceOwner): Promise<string> {
  const [head, tail] = [text.slice(0, shownCharacters), text.slice(-shownCharacters)]
  const { outputs } = spaceOf(owner)
  const whereabouts = await save(text, outputs).then(
    (file) => `Read on from offset ${head.split('\n').length} of ${file}`,
    (error) => `They could not be saved: ${asFileFault(error, outputs).message}`,
  )
  return `${head}\n[${text.length - 2 * shownCharacters} characters are left out here. ${whereabouts}]\n${tail}`.toWellFormed()
}

async function save(text: string, folder: string): Promise<string> {
  const file = path.join(folder, `${newId()}.txt`)
  // The margin lets output that was already cut to the limit keep its own note of how much is missing.
  const capped = new HeadAndTail(mostSavedCharacters + 10_000)
  capped.add(text)
  await fs.mkdir(folder, { recursive: true, mode: 0o700 })
  await dropOldest(folder)
  await fs.writeFile(file, capped.toString(), { mode: 0o600 })
  return file
}

/** The names sort by time. */
async function dropOldest(folder: string): Promise<void> {
  const files = entriesOf(folder).map(({ name }) => path.join(folder, name))
  let bytes = 0
  for (const [index, file] of files.sort().reverse().entries()) {
    bytes += entryAt(file)?.size ?? 0
    if (index + 1 >= kept.files || bytes > kept.bytes) await fs.rm(file, { force: true })
  }
}
