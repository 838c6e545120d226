import type { JsonObject } from './json.ts'
import type { AssistantMessage } from './types.ts'

/** Signed or encrypted reasoning, with its place among the reply's text and calls. */
export interface KeptBlock {
  block: JsonObject
  textBefore: number
  callsBefore: number
}

interface Wording {
  text(text: string): JsonObject
  call(call: AssistantMessage['calls'][number]): JsonObject
}

/** The parts of a message in the order that the model wrote them, which providers check. */
export function inWrittenOrder(message: AssistantMessage, kept: KeptBlock[], wording: Wording): JsonObject[] {
  const between = (from: KeptBlock | undefined, to: KeptBlock | undefined): JsonObject[] => {
    const text = message.text.slice(from?.textBefore, to?.textBefore)
    const calls = message.calls.slice(from?.callsBefore, to?.callsBefore).map(wording.call)
    return text.trim() ? [wording.text(text), ...calls] : calls
  }
  const ending = between(kept.at(-1), undefined)
  const parts = kept.flatMap((place, index) => [...between(kept[index - 1], place), place.block])
  // Reasoning that nothing follows is refused.
  while (!ending.length && kept.some(({ block }) => block === parts.at(-1))) parts.pop()
  return [...parts, ...ending]
}
