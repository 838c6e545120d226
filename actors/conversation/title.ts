import type { ReadPrompt } from '../../contracts/turn.ts'
import type { ModelRequest } from '../model/types.ts'

const longestTitle = 48

/** The title that a conversation has at once. A prompt that fits whole needs no better one. */
export function titleFromText(text: string): { text: string; final: boolean } {
  const characters = [
    ...text
      .trim()
      .slice(0, longestTitle * 8)
      .replace(/\s+/g, ' '),
  ]
  if (characters.length <= longestTitle) return { text: characters.join(''), final: true }
  return {
    text: `${characters
      .slice(0, longestTitle - 1)
      .join('')
      .trimEnd()}…`,
    final: false,
  }
}

/** A prompt with no words is titled by its files. */
export function titleFromPrompt({ prompt, files = [] }: ReadPrompt): { text: string; final: boolean } {
  if (prompt.trim()) return titleFromText(prompt)
  return { ...titleFromText(files.map(({ name }) => name).join(', ')), final: true }
}

export function titleRequest(prompt: string): ModelRequest {
  return {
    system:
      'Give a title of at most six words for a conversation that begins with the message below, in its language. ' +
      'Do not answer the message. Write only the title.',
    messages: [{ role: 'user', text: prompt.slice(0, 2000).toWellFormed() }],
    // Room for a model that thinks first.
    maxOutputTokens: 1000,
  }
}

/** Empty if the model gave nothing usable. */
export function titleFromReply(reply: string): string {
  const [firstLine = ''] = reply.trim().split('\n')
  return titleFromText(firstLine.replace(/^[\s#*"'“「《]+|[\s*"'”」》.。]+$/g, '')).text
}
