import { createParser, type EventSourceParser } from 'eventsource-parser'
import { modelFault } from '../../contracts/model-faults.ts'
import { abortable } from '../../supervisor/when-aborted.ts'
import type { Draft } from './draft.ts'
import { endpointFault } from './endpoint-fault.ts'
import { asObject, isObject, parseJson } from './json.ts'
import type { ReplyReader } from './protocol.ts'
import { Refusal } from './refusal.ts'
import { longestEvent, wholeAnswer } from './whole-answer.ts'

/** Reads an answer into the draft. Servers mislabel what they send, so its first character tells what it is. */
export async function readReply(
  answer: AsyncGenerator<string>,
  reader: ReplyReader,
  draft: Draft,
  signal: AbortSignal,
): Promise<void> {
  const parser = eventParser(reader, draft)
  let start = ''
  try {
    for await (const text of answer) {
      const isFirst = !start
      if (isFirst) start = text.trimStart()
      if (isFirst && /^[^:deir]/.test(start)) return await readWhole(start, answer, reader, draft)
      parser.feed(isFirst ? start : text)
      if (draft.progress === 'closed') return
      const backlog = draft.sink.backlog()
      if (backlog) await abortable(backlog, signal)
    }
  } catch (error) {
    if (draft.progress === 'open' || !modelFault.is(error, 'dropped', 'stalled')) throw error
  }
  readUnterminatedEvent(parser)
  if (draft.progress === 'open') throw endpointFault('cutOff', draft.endpoint)
}

async function readWhole(start: string, rest: AsyncIterable<string>, reader: ReplyReader, draft: Draft): Promise<void> {
  const json = await wholeAnswer(start, rest, draft.endpoint)
  if (!reader.whole(asObject(json))) throw endpointFault('malformed', draft.endpoint, { reason: start })
}

function eventParser(reader: ReplyReader, draft: Draft): EventSourceParser {
  const { endpoint } = draft
  return createParser({
    maxBufferSize: longestEvent,
    onEvent({ event, data }) {
      if (draft.progress === 'closed') return
      if (event === 'error') throw new Refusal(data)
      const json = parseJson(data)
      if (data.startsWith('[DONE]')) draft.progress = 'closed'
      else if (isObject(json)) {
        if (json.error || json.type === 'error' || json.object === 'error') throw new Refusal(data)
        reader.event(json, event)
      } else if (/^\s*[{[]/.test(data)) {
        // Skipping it, as a heartbeat is skipped, would leave a hole in the text or in a call.
        throw endpointFault('malformed', endpoint, { reason: data })
      }
    },
    onError({ type, field, value }) {
      // Older llama.cpp servers send errors in a field of their own.
      if (field === 'error') throw new Refusal(value ?? '')
      if (type !== 'max-buffer-size-exceeded') return
      throw endpointFault('tooLarge', endpoint, { reason: `an event of over ${longestEvent} characters` })
    },
  })
}

/** Some servers leave out the blank line after their last event. Half an event means that the stream was cut. */
function readUnterminatedEvent(parser: EventSourceParser): void {
  try {
    parser.feed('\n\n')
  } catch (error) {
    if (!modelFault.is(error, 'malformed')) throw error
  }
}
