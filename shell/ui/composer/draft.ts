import { type Signal, signal } from '@preact/signals'
import type { Attachment } from './attachments.ts'

export interface Draft {
  text: Signal<string>
  attachments: Signal<Attachment[]>
}

/** A browser stores only a few megabytes for a page. */
const longestKept = 500_000

const drafts = new Map<string, Draft>()

/** What has been put in a composer and not yet sent. It outlasts a change of view, and its text a reload. */
export function draftNamed(name: string): Draft {
  const known = drafts.get(name)
  if (known) return known
  const key = `troupe.draft.${name}`
  const draft = { text: signal(sessionStorage.getItem(key) ?? ''), attachments: signal<Attachment[]>([]) }
  draft.text.subscribe((text) =>
    text && text.length < longestKept ? sessionStorage.setItem(key, text) : sessionStorage.removeItem(key),
  )
  drafts.set(name, draft)
  return draft
}
