import type { Accepted, RunEvent, RunRequest } from '../../../contracts/run.ts'
import { call } from '../api/call.ts'

/** Resolves once the prompt is stored. Its turn goes on whatever becomes of this page. */
export function send(request: RunRequest): Promise<Accepted> {
  return new Promise((resolve, reject) => {
    const onEvents = ([first]: RunEvent[]): void => resolve(first as Accepted)
    call('run', { ...request, detached: true, attended: true }, { onEvents }).catch(reject)
  })
}

export function resume(conversationId: string, turnId: string, now: boolean): Promise<void> {
  return call('resume', { conversationId, turnId, now, detached: true, attended: true }, { onEvents() {} })
}
