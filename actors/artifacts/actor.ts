import fs from 'node:fs/promises'
import path from 'node:path'
import type { ParsedInputOf } from '../../contracts/actor.ts'
import { type Artifact, artifactFault, artifacts } from '../../contracts/artifact.ts'
import { newId } from '../../contracts/id.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { asStorageFault } from '../database/storage-fault.ts'
import type { Context } from '../services.ts'
import { ArtifactTable } from './artifact-table.ts'

export default defineActor(artifacts, async ({ services, signal, clock }: Context) => {
  const table = new ArtifactTable(services.database(signal))
  const folder = path.join(services.home, 'artifacts')
  const beingWritten = new Set<string>()

  // A restored database may hold any name at all.
  const fileOf = (name: string): string => path.join(folder, path.basename(name))
  const refuse = (error: unknown): Promise<never> => Promise.reject(asStorageFault(error, folder))

  /** The file counts as discarded until it has its row, so a crash in between leaves nothing behind for good. */
  async function add({ data, ...origin }: ParsedInputOf<typeof artifacts.messages.add>): Promise<Artifact> {
    const [id, bytes] = [newId(), Buffer.from(data, 'base64')]
    const name = `${id}.${path.posix.basename(origin.mediaType)}`
    const artifact = { id, name, bytes: bytes.length, createdAt: clock.now(), ...origin }
    beingWritten.add(name)
    try {
      table.discard(name)
      await fs.mkdir(folder, { recursive: true, mode: 0o700 }).catch(refuse)
      await fs.writeFile(fileOf(name), bytes, { flush: true }).catch(refuse)
      table.add(artifact)
      return artifact
    } finally {
      beingWritten.delete(name)
      await sweep().catch(() => {})
    }
  }

  async function read(name: string): Promise<string> {
    return fs
      .readFile(fileOf(name), 'base64')
      .catch((error: NodeJS.ErrnoException) =>
        refuse(error.code === 'ENOENT' ? artifactFault('fileLost', { path: fileOf(name) }) : error),
      )
  }

  async function sweep(): Promise<void> {
    for (const name of table.discarded().filter((name) => !beingWritten.has(name))) {
      await fs.rm(fileOf(name), { force: true }).catch(refuse)
      table.forget(name)
    }
  }

  // A file that cannot be deleted now stays on the list, and must not keep the others from being shown.
  await sweep().catch(() => {})

  return {
    handlers: {
      add,
      sweep,
      list: (filter) => table.list(filter),
      async get({ id }) {
        const artifact = table.get(id)
        return { ...artifact, data: await read(artifact.name) }
      },
      delete({ id }) {
        table.delete(id)
        return sweep()
      },
    },
  }
})
