import type { ToolEvent } from './turn.ts'

const telling = ['command', 'pattern', 'url', 'question', 'path']

/** The argument that says most about a call, for a line that stands for it. */
export function subjectOf(call: Pick<ToolEvent, 'arguments'>): string {
  try {
    const input: Record<string, unknown> = JSON.parse(call.arguments)
    const candidates = [...telling.map((name) => input[name]), ...Object.values(input)]
    return candidates.find((value) => typeof value === 'string') ?? ''
  } catch {
    return call.arguments
  }
}
