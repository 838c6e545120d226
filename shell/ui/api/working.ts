import { effect } from '@preact/signals'
import { notify } from '../desktop.ts'
import { defineTexts } from '../language/texts.ts'
import { go } from '../route.ts'
import { call } from './call.ts'
import { conversations } from './lists.ts'
import { Resource } from './resource.ts'
import { onChange } from './topics.ts'

const t = defineTexts({ ended: ['The turn has ended.', '本轮已结束。'] })

/** A turn's last write comes just before it stops counting as work, so the list is asked for again while it has any. */
const recheckMs = 1000

/** The ids of the conversations that have a turn running or queued. */
export const working: Resource<string[]> = new Resource(() => call('conversation.working', {}))

onChange('conversations', working.refresh)

let before: string[] = []

effect(() => {
  const now = working.data.value ?? []
  for (const { id, title } of conversations.data.peek() ?? []) {
    if (before.includes(id) && !now.includes(id)) notify(title, t('ended'), () => go('chat', id))
  }
  before = now
  const recheck = now.length > 0 ? setTimeout(working.refresh, recheckMs) : undefined
  return () => clearTimeout(recheck)
})
