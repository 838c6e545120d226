import type { ParsedInputOf } from '../../contracts/actor.ts'
import { type Connection, connectionFault, connections, type ProviderAccess } from '../../contracts/connection.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { cleanKey, normaliseUrl } from '../model/endpoint.ts'
import type { Context } from '../services.ts'
import { ConnectionTable, type StoredConnection } from './connection-table.ts'
import { type KeyPlace, Keys } from './keys.ts'

type SaveInput = ParsedInputOf<typeof connections.messages.save>

export default defineActor(connections, ({ services, signal }: Context) => {
  const table = new ConnectionTable(services.database(signal))
  const keys = new Keys(services.home)

  // A change waits for the key store between reading its row and writing it, so nothing may come in between.
  let latest: Promise<unknown> = Promise.resolve()
  function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = latest.then(work)
    latest = result.catch(() => undefined)
    return result
  }

  async function save({ name, key: pasted, makeDefault, ...given }: SaveInput): Promise<Connection> {
    const settings = { ...given, url: normaliseUrl(given.url) }
    const newKey = cleanKey(pasted ?? undefined)
    const all = table.all()
    const old = all.find((connection) => connection.name === name)
    const isDefault = Boolean(makeDefault || old?.isDefault) || !all.some((connection) => connection.isDefault)
    const key = newKey ? await keys.add(name, newKey) : pasted === null ? undefined : keptKey(old, settings.url)
    const saved = { name, settings, isDefault, key }
    try {
      table.put(saved)
    } catch (error) {
      if (newKey && key) await keys.discard(name, key)
      throw error
    }
    // A new key is how a user gets away from a store that is broken, so then the old one may stay behind.
    const left = old?.key && old.key !== key && (await keys.discard(name, old.key))
    if (left && !newKey) throw left
    return describe(saved)
  }

  async function remove(name: string): Promise<void> {
    const { key } = table.get(name)
    table.delete(name)
    const left = key && (await keys.discard(name, key))
    if (left) throw left
  }

  function resolve(wanted: string | undefined): Promise<{ name: string; access: ModelAccess }> {
    return inTurn(async () => {
      const { name, settings, key } = table.get(wanted)
      return { name, access: key ? { ...settings, key: await keys.read(name, key) } : settings }
    })
  }

  /** Settings that are being edited borrow the saved key, on the same terms as when they are saved. */
  async function tried<Access extends ProviderAccess>(name?: string, access?: Access): Promise<Access | ModelAccess> {
    if (!access) return (await resolve(name)).access
    if (name === undefined || access.key || !keptKey(table.get(name), normaliseUrl(access.url))) return access
    return { ...access, key: (await resolve(name)).access.key }
  }

  return {
    handlers: {
      list: () => inTurn(() => table.all().map(describe)),
      save: (input) => inTurn(() => save(input)),
      remove: ({ name }) => inTurn(() => remove(name)),
      setDefault: ({ name }) => inTurn(() => table.put({ ...table.get(name), isDefault: true })),
      keyStore: () => keys.status(),
      resolve: ({ name }) => resolve(name),
      async test({ name, access }, call) {
        const { tryConnection } = await import('./try-connection.ts')
        return cancellable(tryConnection(await tried(name, access), call.signal), call.signal)
      },
      async models({ name, access }, call) {
        const { listModels } = await import('../model/list-models.ts')
        return cancellable(listModels(await tried(name, access), call.signal), call.signal)
      },
    },
  }
})

function describe({ name, settings, isDefault, key }: StoredConnection): Connection {
  return { name, ...settings, isDefault, hasKey: key !== undefined }
}

function keptKey(old: StoredConnection | undefined, url: string): KeyPlace | undefined {
  if (!old?.key) return undefined
  const from = new URL(old.settings.url).origin
  const to = new URL(url).origin
  if (from !== to) throw connectionFault('keyForOtherOrigin', { name: old.name, from, to })
  return old.key
}

/** A caller that leaves is no reason to crash, whatever its signal gives as the reason. */
function cancellable<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return work.catch((error) => Promise.reject(signal.aborted ? stopFault('cancelled') : error))
}
