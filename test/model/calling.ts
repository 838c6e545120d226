import { once } from 'node:events'
import http from 'node:http'
import { expect, onTestFinished } from 'vitest'
import { streamReply } from '../../actors/model/stream-reply.ts'
import { Fault } from '../../contracts/fault.ts'
import { scriptedModel } from '../support/scripted-model.ts'

export const tools = [{ name: 'read', description: 'Reads a file.', parameters: { type: 'object', properties: {} } }]
export const image = { mediaType: 'image/png', data: 'aW1hZ2U=' }
export const user = (text, images) => ({ role: 'user', text, images })
export const assistant = (fields) => ({ role: 'assistant', text: '', reasoning: '', calls: [], ...fields })
export const answered = (id, result = {}, input = '{}') => ({
  id,
  name: 'read',
  arguments: input,
  result: { text: `result of ${id}`, failed: false, ...result },
})

let modelCount = 0

/** Each has a model name of its own, so that what is learned of one never applies to a later one on the same port. */
export async function modelSaying(script, protocol = 'openai-chat', options = {}) {
  const model = await scriptedModel(script, { protocol, ...options })
  onTestFinished(model.close)
  model.access.model += `-${++modelCount}`
  return model
}

/** A server for what the scripted model cannot do. */
export async function serving(handler, server = http.createServer()) {
  await once(server.on('request', handler).listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const { port } = server.address()
  const origin = `http://127.0.0.1:${port}`
  const access = { protocol: 'openai-chat', url: `${origin}/v1`, model: 'small', key: 'sk-test-9f8e7d6c5b4a' }
  return { server, port, origin, access }
}

/** One call, with all that it streamed, and its reply or its error. */
export async function attempt(access, request = {}, { signal = new AbortController().signal, stallMs, ...own } = {}) {
  const seen = { text: '', reasoning: '' }
  const collect = (kind) => (piece) => {
    seen[kind] += piece
  }
  const sink = { text: collect('text'), reasoning: collect('reasoning'), backlog: () => undefined, ...own }
  const whole = { system: 'Be brief.', messages: [user('Hello')], tools, ...request }
  const outcome = await streamReply(access, whole, sink, signal, stallMs).catch((error) => ({ error }))
  return { ...seen, ...outcome }
}

export async function replyTo(access, request, options) {
  const outcome = await attempt(access, request, options)
  if (outcome.error) throw outcome.error
  return outcome
}

export async function faultOf(access, request, options) {
  const { error } = await attempt(access, request, options)
  expect(error).toBeInstanceOf(Fault)
  return error
}

/** A reply as it comes back from storage, with a result for each call. */
export function remembered({ text, reasoning, calls, opaque }) {
  const withResults = calls.map((call) => ({ ...answered(call.id), ...call }))
  return JSON.parse(JSON.stringify(assistant({ text, reasoning, opaque, calls: withResults })))
}
