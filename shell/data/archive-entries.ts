import fs from 'node:fs'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { WriteEntry } from 'tar'
import { asStorageFault } from '../../actors/database/storage-fault.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import { dataFault } from '../../contracts/data.ts'
import { newId } from '../../contracts/id.ts'
import { currentFormat, dataPrefix, isDatabase, type Manifest, manifestName, staysInside } from './archive-format.ts'
import type { Chore } from './chore.ts'
import { type Found, skip, survey } from './survey.ts'
import { workFolder } from './swap.ts'

const pieceBytes = 4 * 2 ** 20
const notADatabase = 26

/** The entries of a backup. The database is copied first, so all that its rows name is already on disk to be found. */
export async function* archiveEntries(home: string, skipped: string[], { report }: Chore): AsyncIterable<WriteEntry> {
  report(0)
  const now = new Date()
  const manifest: Manifest = { format: currentFormat, madeAt: now.getTime(), workspace: path.join(home, 'workspace') }
  yield new WriteEntry({ path: manifestName, mode: 0o600, mtime: now }, JSON.stringify(manifest))

  const database = snapshot(databaseFile(home), home)
  const found = survey(home, skipped)
  const total = found.reduce((sum, { size }) => sum + size, fs.statSync(database).size)
  let done = 0
  function advance(bytes: number): void {
    done += bytes
    report(done / total)
  }

  function entryOf({ entry, kind, mode, mtime }: Found): WriteEntry | undefined {
    const [file, header] = [path.join(home, entry), { path: dataPrefix + entry, mode, mtime }]
    if (kind === 'folder') return new WriteEntry({ ...header, path: `${header.path}/`, type: 'Directory' })
    if (kind === 'file') return fileEntry(header, isDatabase(entry) ? snapshot(file, home) : file, advance)
    const linkpath = fs.readlinkSync(file)
    if (staysInside(entry, linkpath)) return new WriteEntry({ ...header, type: 'SymbolicLink', linkpath })
    return void skipped.push(entry)
  }

  yield fileEntry({ path: `${dataPrefix}troupe.db`, mode: 0o600, mtime: now }, database, advance)
  for (const item of found) {
    try {
      const entry = entryOf(item)
      if (entry) yield entry
    } catch (error) {
      skip(item.entry, error, skipped)
    }
  }
}

/** A copy of one moment of a database, without its free pages. Another kind of file that is so named stands for itself. */
function snapshot(file: string, home: string): string {
  const copy = path.join(workFolder(home), newId())
  let sqlite: DatabaseSync | undefined
  try {
    sqlite = new DatabaseSync(file, { readOnly: true, timeout: 10_000 })
    sqlite.prepare('VACUUM INTO ?').run(copy)
    return copy
  } catch (error) {
    if (file === databaseFile(home)) throw asStorageFault(error, file)
    if ((error as { errcode?: number }).errcode === notADatabase || !fs.existsSync(file)) return file
    throw asStorageFault(error, file)
  } finally {
    sqlite?.close()
  }
}

/** A small file is read at once, so that a tool may rewrite it meanwhile. A large one is read up to its present size. */
function fileEntry(
  header: { path: string; mode: number; mtime: Date },
  file: string,
  advance: (bytes: number) => void,
): WriteEntry {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants
  const fd = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
  const { size } = fs.fstatSync(fd)

  async function* pieces(): AsyncIterable<Uint8Array> {
    const stream = fs.createReadStream(file, { fd, end: size - 1, highWaterMark: pieceBytes })
    for await (const piece of stream) {
      yield piece
      advance(piece.length)
    }
    if (stream.bytesRead < size) throw dataFault('shrank', { path: file })
  }

  if (size > pieceBytes) return new WriteEntry({ ...header, size }, pieces())
  try {
    advance(size)
    return new WriteEntry(header, fs.readFileSync(fd))
  } finally {
    fs.closeSync(fd)
  }
}
