import type { Conversation } from '../../contracts/conversation.ts'
import { changesThings } from '../tools/catalogue.ts'
import type { Parts } from './parts.ts'
import { copyHistory } from './store/copy-history.ts'
import { openStore } from './store/store.ts'
import { Tail } from './store/tail.ts'
import { beyond } from './store/transcript.ts'
import { titleFromText } from './title.ts'
import { namePaths } from './upkeep.ts'

/** Removes a turn and all after it, leaving the history as it was in an archived copy. Call it in a transaction. */
export function cutFrom({ context: { id, clock }, store }: Parts, turnId: string): void {
  const { database, records, transcript, journal, gauge } = store
  const tail = new Tail(database, id, transcript.place(turnId))
  const note = noteOnFiles(tail)
  const hasDraftTitle = records.get(id).title === titleFromText(transcript.firstPrompt()).text
  if (tail.hasSubstance()) records.keepAsReplaced(copyHistory(database, id, beyond, clock.now()), id)
  tail.delete()
  gauge.fresh = undefined
  if (note) journal.addNote(note)
  // A title that only repeats a prompt that has gone is left for the new prompt to fill.
  if (hasDraftTitle && !transcript.firstPrompt()) records.rename(id, '')
}

/** A new conversation with the history through this turn. Call it in a transaction. */
export function branchAt({ context: { id, clock }, store }: Parts, turnId: string): Conversation {
  const { database, records, transcript } = store
  const end = transcript.placeAfter(turnId)
  const branchId = copyHistory(database, id, end, clock.now())
  const note = noteOnFiles(new Tail(database, id, end))
  if (note) openStore(database, branchId, clock).journal.addNote(note)
  return records.get(branchId)
}

/** What the model must know of turns that it will not see. A command that failed may still have changed files. */
function noteOnFiles(tail: Tail): string | undefined {
  const calls = tail.calls().filter(({ name, status, path }) => changesThings(name) && !(path && status === 'failed'))
  if (calls.length === 0) return undefined
  const paths = [...new Set(calls.flatMap(({ path }) => path ?? []))]
  const deeds = [
    ...(paths.length > 0 ? [`changed ${namePaths(paths)}`] : []),
    ...(calls.some(({ path }) => !path) ? ['ran tools that may have changed files'] : []),
  ]
  return `[The user went back to this point. Turns that are not shown here ${deeds.join(' and ')}. The files were not changed back.]`
}
