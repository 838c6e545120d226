import { setImmediate } from 'node:timers/promises'
import type { IndexFile } from './index-file.ts'
import type { Listing, Source } from './source.ts'

const sliceMs = 100
/** Wiping is slow, and its work is done when the slice commits, where no clock can stop it. */
const removalsInSlice = 50
/** About how many entries can be added in the time that it takes to wipe one. */
const costOfRemoval = 20

interface Difference {
  stale: number[]
  missing: [id: number, conversationId: string][]
}

/**
 * Brings the index in step with these conversations, and can be stopped at any point. It answers false, and leaves the
 * work undone, when so much has gone that building a new index is quicker.
 */
export async function catchUp(
  source: Source,
  index: IndexFile,
  listed: Listing[],
  signal: AbortSignal,
): Promise<boolean> {
  /** Each slice is one transaction, and between them the thread answers the watchdog and other messages. */
  async function inSlices<Item>(items: Item[], work: (item: Item) => void, most = items.length): Promise<void> {
    for (let next = 0; next < items.length; ) {
      const [deadline, end] = [performance.now() + sliceMs, Math.min(next + most, items.length)]
      index.transaction(() => {
        do work(items[next++] as Item)
        while (next < end && performance.now() < deadline)
      })
      await setImmediate()
      signal.throwIfAborted()
    }
  }

  const known = index.conversations()
  const changed = listed.filter(({ id, stamp }) => known.get(id) !== stamp)
  const gone = [...new Set(known.keys()).difference(new Set(listed.map(({ id }) => id)))]
  const { stale, missing }: Difference = { stale: [], missing: [] }
  await inSlices([...gone, ...changed.map(({ id }) => id)], (id) => compare(source, index, id, { stale, missing }))
  if (stale.length > removalsInSlice && stale.length * costOfRemoval > index.size()) return false

  // FTS5 writes a new segment whenever an id is lower than the one before.
  stale.sort((a, b) => a - b)
  missing.sort(([a], [b]) => a - b)
  await inSlices(stale, (id) => index.remove(id), removalsInSlice)
  await inSlices(gone, (id) => index.forget(id))
  await inSlices(missing, ([id, conversationId]) => {
    const entry = source.entry(conversationId, id)
    if (entry) index.add(entry)
  })
  await inSlices(changed, ({ id, stamp }) => index.stamp(id, stamp))
  return true
}

function compare(source: Source, index: IndexFile, conversationId: string, { stale, missing }: Difference): void {
  index.stamp(conversationId, null)
  const wanted = new Map(source.stampsIn(conversationId).map(({ id, stamp }) => [id, stamp]))
  for (const { id, stamp } of index.stampsIn(conversationId)) {
    if (wanted.get(id) === stamp) wanted.delete(id)
    else stale.push(id)
  }
  for (const id of wanted.keys()) missing.push([id, conversationId])
}
