import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { extract, type ReadEntry } from 'tar'
import { asStorageFault } from '../../actors/database/storage-fault.ts'
import { parseJson } from '../../actors/model/json.ts'
import { dataFault } from '../../contracts/data.ts'
import { Fault } from '../../contracts/fault.ts'
import {
  currentFormat,
  dataPrefix,
  isLeftOut,
  Manifest,
  manifestName,
  mostEntries,
  staysInside,
} from './archive-format.ts'
import type { Chore } from './chore.ts'

const largestManifestBytes = 65_536
/** Left free, so that conversations can still be stored meanwhile. */
const spareBytes = 16 * 2 ** 20

/** Unpacks a backup's `data` folder into an empty one, and refuses whatever Troupe would not have put in it. */
export async function unpack(file: string, into: string, chore: Chore): Promise<Manifest> {
  const admission = new Admission(file, into)
  const source = fs.createReadStream(file, { signal: chore.signal, highWaterMark: 2 ** 20 })
  const { size } = fs.statSync(file)
  source.on('data', () => chore.report(source.bytesRead / size)).pause()
  const pieces = pipeline(source, createGunzip({ chunkSize: 2 ** 18 }), () => {})
  try {
    const input = pieces.iterator({ destroyOnReturn: false })
    await extract({ input, cwd: into, strict: true, preserveOwner: false, onEntry: (entry) => admission.check(entry) })
    // Tar stops at its own end, but gzip's checksum comes after that.
    for await (const piece of pieces) admission.count(piece.length)
    admission.makeLinks()
  } catch (error) {
    if (error instanceof Fault) throw error
    const { syscall, message } = error as NodeJS.ErrnoException
    if (syscall) throw asStorageFault(error, source.errored === error ? file : into)
    const isBrokenGzip = pieces.errored === error && message !== 'incorrect header check'
    if (admission.manifest || isBrokenGzip) throw dataFault('damaged', { path: file, reason: message })
  } finally {
    pieces.destroy()
  }
  if (!admission.manifest) throw dataFault('notABackup', { path: file })
  return admission.manifest
}

/** Judges each entry before it is written. */
class Admission {
  manifest: Manifest | undefined
  readonly #file: string
  readonly #into: string
  readonly #room: number
  readonly #links: [entry: string, target: string][] = []
  #bytes = 0
  #entries = 0

  constructor(file: string, into: string) {
    const { blocks, bavail, bsize } = fs.statfsSync(into)
    this.#file = file
    this.#into = into
    this.#room = blocks > 0 ? Math.max(0, bavail * bsize - spareBytes) : Infinity
  }

  /** An entry whose body is read here is not extracted. */
  async check(entry: ReadEntry): Promise<void> {
    if (!this.manifest) return this.#readManifest(entry)
    if (++this.#entries > mostEntries) throw dataFault('tooManyFiles', { path: this.#file, limit: mostEntries })
    this.count(entry.size)
    const { type, linkpath = '' } = entry
    const name = entry.path.slice(dataPrefix.length).replace(/\/$/, '')
    const isPlain = entry.path.startsWith(dataPrefix) && name.split('/').every((part) => !/^\.{0,2}$/.test(part))
    const isLink = type === 'SymbolicLink' && staysInside(name, linkpath)
    if (!isPlain || isLeftOut(name) || !(isLink || type === 'File' || type === 'Directory'))
      throw this.#unsafe(entry.path)
    if (!isLink) return
    await entry.bytes()
    this.#links.push([entry.path, linkpath])
  }

  count(bytes: number): void {
    this.#bytes += bytes
    if (this.#bytes > this.#room)
      throw dataFault('noRoom', { path: this.#file, megabytes: Math.floor(this.#room / 1e6) })
  }

  /** Links come last, so that nothing is written through one. Tar would refuse a link to a link, as Python makes. */
  makeLinks(): void {
    for (const [entry, target] of this.#links) {
      const link = path.join(this.#into, entry)
      const folder = path.dirname(link)
      if (!fs.existsSync(folder) || fs.realpathSync.native(folder) !== folder) throw this.#unsafe(entry)
      fs.symlinkSync(target, link)
    }
  }

  async #readManifest(entry: ReadEntry): Promise<void> {
    const isManifest = entry.path === manifestName && entry.size <= largestManifestBytes
    const json = isManifest ? (parseJson(await entry.text()) as Partial<Manifest> | undefined) : undefined
    if (Number(json?.format) > currentFormat) throw dataFault('newer', { path: this.#file })
    this.manifest = Manifest.safeParse(json).data
    if (!this.manifest) throw dataFault('notABackup', { path: this.#file })
  }

  #unsafe(entry: string): Fault {
    return dataFault('unsafe', { path: this.#file, entry })
  }
}
