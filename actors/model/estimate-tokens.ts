import type { Image } from '../../contracts/model.ts'
import type { ModelMessage, ModelRequest } from './types.ts'

/** Providers scale an image down, so its size in bytes says little. */
const imageTokens = 3000
const framingTokens = 8

/** A cheap guess at the input tokens of a request, which errs high for prose, code and Chinese. */
export function estimateTokens({ system, messages, tools }: ModelRequest): number {
  const fixed = inText(system) + (tools?.length ? once(tools, () => inText(JSON.stringify(tools))) : 0)
  return Math.ceil(messages.reduce((sum, message) => sum + once(message, inMessage), fixed))
}

/** Each request of a turn repeats the one before, so what has been counted is remembered. */
const counted = new WeakMap<object, number>()

function once<Part extends object>(part: Part, count: (part: Part) => number): number {
  const tokens = counted.get(part) ?? count(part)
  counted.set(part, tokens)
  return tokens
}

function inMessage(message: ModelMessage): number {
  if (message.role === 'user') return inContent(message)
  const { text, reasoning, calls, opaque } = message
  // Reasoning is sent back only with opaque fields, which may be its encrypted form.
  const thought = opaque ? Math.max(inText(reasoning), inText(JSON.stringify(opaque.data) ?? '')) : 0
  const called = calls.map(
    (call) => framingTokens + inText(call.name) + inText(call.arguments) + inContent(call.result),
  )
  return called.reduce((sum, tokens) => sum + tokens, inContent({ text }) + thought)
}

function inContent({ text, images = [] }: { text: string; images?: Image[] | undefined }): number {
  return framingTokens + inText(text) + images.length * imageTokens
}

/** Three characters of ASCII make a token, and a Chinese one, with its two further bytes, makes about 1.4. */
function inText(text: string): number {
  return text.length / 3 + (Buffer.byteLength(text) - text.length) * 0.55
}
