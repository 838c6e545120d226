import type { Usage } from '../../contracts/model.ts'

export type Step =
  | { step: 'say'; pieces: string[] }
  | { step: 'think' | 'raw'; text: string }
  | { step: 'call'; name: string; arguments: string; id: string | undefined }
  | { step: 'usage'; usage: Partial<Usage> }
  | { step: 'refuse'; status: number; body: unknown; headers: Record<string, string> }
  | { step: 'hang' | 'cut' | 'truncate' }

/** Steps, nested at will. A promise holds the reply back until it resolves. */
export type ScriptedReply =
  Step | undefined | Iterable<ScriptedReply> | AsyncIterable<ScriptedReply> | PromiseLike<ScriptedReply>

export const say = (...pieces: string[]): Step => ({ step: 'say', pieces })

export const think = (text: string): Step => ({ step: 'think', text })

/** Several in one reply are parallel calls. A string is sent as the arguments just as it is. */
export const call = (name: string, input: object | string = {}, id?: string): Step => ({
  step: 'call',
  name,
  arguments: typeof input === 'string' ? input : JSON.stringify(input),
  id,
})

/** Without it, a reply reports 100 tokens in and 10 out. */
export const usage = (usage: Partial<Usage>): Step => ({ step: 'usage', usage })

/** Makes the reply finish as one that met the limit on output tokens. */
export const truncate = (): Step => ({ step: 'truncate' })

/** Stays open until the client leaves. */
export const hang = (): Step => ({ step: 'hang' })

/** Ends the stream with no finish. */
export const cut = (): Step => ({ step: 'cut' })

/** Answers with this status and body instead of a stream, so it must come first. */
export const refuse = (status: number, body: unknown = {}, headers: Record<string, string> = {}): Step => ({
  step: 'refuse',
  status,
  body,
  headers,
})

/** Text that goes into the stream as it is. */
export const raw = (text: string): Step => ({ step: 'raw', text })

export async function* flatten(pending: ScriptedReply): AsyncGenerator<Step> {
  const reply = await pending
  if (!reply) return
  if ('step' in reply) yield reply
  else for await (const part of reply) yield* flatten(part)
}
