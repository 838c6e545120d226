import type { ParsedInputOf } from '../../contracts/actor.ts'
import {
  type Connection,
  type ConnectionAccess,
  connectionFault,
  connections,
  type ProviderAccess,
} from '../../contracts/connection.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { unusedName } from '../../contracts/unused-name.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { imageConnection } from '../database/image-connection.ts'
import { cleanKey, normaliseUrl } from '../model/endpoint.ts'
import type { Context } from '../services.ts'
import { ConnectionTable, type StoredConnection } from './connection-table.ts'
import { type KeyPlace, Keys } from './keys.ts'

type SaveInput = ParsedInputOf<typeof connections.messages.save>
type SetUpInput = ParsedInputOf<typeof connections.messages.setUp>

export default defineActor(connections, ({ services, signal }: Context) => {
  const database = services.database(signal)
  const table = new ConnectionTable(database)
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
    const chats = settings.protocol !== 'openai-images'
    if (makeDefault && !chats) throw connectionFault('notForChat', { name })
    const isDefault = chats && (Boolean(makeDefault || old?.isDefault) || !all.some((other) => other.isDefault))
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

  function resolve(wanted: string | undefined): Promise<{ name: string; access: ConnectionAccess }> {
    return inTurn(async () => {
      const { name, settings, key } = table.get(wanted)
      return { name, access: key ? { ...settings, key: await keys.read(name, key) } : settings }
    })
  }

  /** Settings that are being edited borrow the saved key, on the same terms as when they are saved. */
  async function tried<Access extends ProviderAccess>(
    name?: string,
    access?: Access,
  ): Promise<Access | ConnectionAccess> {
    if (!access) return (await resolve(name)).access
    if (name === undefined || access.key || !keptKey(table.get(name), normaliseUrl(access.url))) return access
    return { ...access, key: (await resolve(name)).access.key }
  }

  /** Gives what is to be saved, once it has passed a test. */
  async function tested(
    { name, key, makeDefault, preset, ...draft }: SetUpInput,
    signal: AbortSignal,
  ): Promise<SaveInput> {
    const [{ workingSettings }, { requirePreset }] = await Promise.all([
      import('./working-settings.ts'),
      import('./discover.ts'),
    ])
    const lender = key !== null && table.all().some((saved) => saved.name === name) ? name : undefined
    const access = await tried(lender, { ...draft, key: key ?? undefined })
    const working = workingSettings(access, preset === undefined ? undefined : requirePreset(preset), signal)
    return { ...(await cancellable(working, signal)), name, key, makeDefault }
  }

  return {
    handlers: {
      list: () => inTurn(() => table.all().map(describe)),
      save: (input) => inTurn(() => save(input)),
      remove: ({ name }) => inTurn(() => remove(name)),
      setDefault: ({ name }) =>
        inTurn(() => {
          const chosen = table.get(name)
          table.put({ ...chosen, settings: forChat(chosen.settings, name), isDefault: true })
        }),
      async setUp(input, call) {
        const working = await tested(input, call.signal)
        return inTurn(() => save(working))
      },
      discover: async () => (await import('./discover.ts')).discover(),
      async adopt({ preset: id }, call) {
        const { offeredProvider, requirePreset } = await import('./discover.ts')
        const preset = requirePreset(id)
        const { key = null, ...provider } = offeredProvider(preset)
        const working = await tested({ ...provider, key, name: preset.label[0], preset: id }, call.signal)
        return inTurn(() => save({ ...working, name: unusedName(working.name, table.all()) }))
      },
      keyStore: () => keys.status(),
      async resolve(wanted) {
        const { name, access } = await resolve(wanted.name)
        return { name, access: forChat(access, name) }
      },
      async resolveImages() {
        const name = imageConnection(database)
        if (name === undefined) throw connectionFault('noneForImages')
        return (await resolve(name)).access
      },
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

function forChat({ protocol, ...rest }: ConnectionAccess, name: string): ModelAccess {
  if (protocol === 'openai-images') throw connectionFault('notForChat', { name })
  return { protocol, ...rest }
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
