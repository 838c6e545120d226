import type { ChatMessage } from '../../../contracts/conversation.ts'
import type { Accepted, RunEvent, RunRequest } from '../../../contracts/run.ts'
import { call } from '../api/call.ts'
import { focusComposer } from '../composer/focus.ts'
import { go } from '../route.ts'

/** Resolves once the prompt is stored. Its turn goes on whatever becomes of this page. */
export function send(request: RunRequest): Promise<Accepted> {
  focusComposer()
  return new Promise((resolve, reject) => {
    const onEvents = ([first]: RunEvent[]): void => resolve(first as Accepted)
    call('run', { ...request, detached: true, attended: true }, { onEvents }).catch(reject)
  })
}

export function resume(conversationId: string, turnId: string, now: boolean): Promise<void> {
  return call('resume', { conversationId, turnId, now, detached: true, attended: true }, { onEvents() {} })
}

/** Puts a prompt, as it was or with new text, in place of its turn and all after it. */
export async function resend(
  conversationId: string,
  { turnId, text, images, files }: ChatMessage,
  prompt = text,
): Promise<void> {
  await send({ conversationId, replace: turnId, prompt, images, files })
}

export async function branch(conversationId: string, turnId: string): Promise<void> {
  go('chat', (await call('conversation.branch', { conversationId, turnId })).id)
}
