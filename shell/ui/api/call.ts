import type { CallApi, PassCall } from '../../../contracts/api.ts'
import { readEventLines } from '../../../contracts/event-lines.ts'
import { Fault } from '../../../contracts/fault.ts'
import { defineTexts } from '../language/texts.ts'
import { token } from './login.ts'

const t = defineTexts({
  unreachable: ['Troupe cannot be reached; is it still running?', '无法连接到 Troupe，请确认它仍在运行。'],
})

const post: PassCall = async (name, input, { onEvents, signal } = {}) => {
  try {
    const headers = { authorization: `Bearer ${await token}`, 'content-type': 'application/json' }
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal })
    if (!response.ok) throw new Fault((await response.json()).fault)
    if (!onEvents || !response.body) return (await response.json()) ?? undefined
    return await readEventLines(chunksOf(response.body.pipeThrough(new TextDecoderStream())), onEvents)
  } catch (error) {
    throw error instanceof Fault
      ? error
      : new Fault({ code: 'page.unreachable', message: t('unreachable'), details: {} })
  }
}

export const call = post as CallApi

async function* chunksOf(stream: ReadableStream<string>): AsyncIterable<string> {
  const reader = stream.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
}
