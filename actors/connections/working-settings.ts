import { type ConnectionAccess, connectionFault, type ListedModel } from '../../contracts/connection.ts'
import { modelFault } from '../../contracts/model-faults.ts'
import type { Preset } from '../../contracts/presets.ts'
import { suggestModels } from '../../contracts/suggest-models.ts'
import { listModels } from '../model/list-models.ts'
import { tryConnection } from './try-connection.ts'

type Draft = Omit<ConnectionAccess, 'model'> & { model?: string | undefined }

/** A provider may list models that an account cannot use. */
const mostTried = 3

/** The draft, once it has passed a test. If it names no model, it gets the best one that answers. */
export async function workingSettings(
  draft: Draft,
  preset: Preset | undefined,
  signal: AbortSignal,
): Promise<ConnectionAccess> {
  const candidates = draft.model ? [{ id: draft.model }] : await candidatesFor(draft, preset, signal)
  let firstFailure: unknown
  for (const { id, contextWindow, prices } of candidates.slice(0, mostTried)) {
    const known = { contextWindow: draft.contextWindow ?? contextWindow, prices: draft.prices ?? prices }
    const access = { ...draft, ...known, model: id }
    try {
      await tryConnection(access, signal)
      return access
    } catch (error) {
      if (!modelFault.is(error, 'missingModel', 'refused')) throw error
      firstFailure ??= error
    }
  }
  throw firstFailure ?? connectionFault('noSuitableModel', { url: draft.url })
}

async function candidatesFor(draft: Draft, preset: Preset | undefined, signal: AbortSignal): Promise<ListedModel[]> {
  try {
    return suggestModels(await listModels(draft, signal), draft.protocol, preset)
  } catch (error) {
    if (preset?.model && modelFault.is(error, 'noApi', 'refused', 'malformed')) return [{ id: preset.model }]
    throw error
  }
}
