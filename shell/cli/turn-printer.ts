import type { Usage } from '../../contracts/model.ts'
import type { RunEvent } from '../../contracts/run.ts'
import { subjectOf } from '../../contracts/tool-subject.ts'
import type { Ending, ToolEvent } from '../../contracts/turn.ts'
import { addUsage } from '../../contracts/usage.ts'
import { clip, err, oneLine, out, word } from './terminal.ts'

/** Shows a turn to a person. The reply alone goes to stdout, so that it can be piped. */
export class TurnPrinter {
  #conversationId = ''
  #usage: Usage | undefined
  #spoke = false
  #paused = false

  async print(event: RunEvent): Promise<void> {
    switch (event.type) {
      case 'accepted':
        this.#conversationId = event.conversationId
        return
      case 'text':
        return this.#text(event.text)
      case 'reasoning':
        return err.isTerminal ? err.write(event.text, ['dim', 'italic']) : undefined
      case 'tool':
        return this.#tool(event)
      case 'usage':
        this.#usage = addUsage(this.#usage, event)
        return
      case 'retrying': {
        const wait = event.waitMs > 0 ? ` Trying again in ${Math.ceil(event.waitMs / 1000)} s.` : ''
        return this.#aside((await word(event.fault)) + wait, 'yellow')
      }
      case 'compacting':
        return this.#aside('Compacting the conversation…', 'dim')
      case 'done':
        return this.#done(event)
    }
  }

  #text(text: string): void {
    err.endLine()
    if (this.#spoke && this.#paused) out.line()
    out.write(text)
    this.#spoke = true
    this.#paused = false
  }

  #tool(call: ToolEvent): void {
    if (call.status === 'running') this.#aside(`• ${describeCall(call)}`, 'cyan')
    if (call.status === 'failed')
      this.#aside(`  ${call.name} failed: ${clip(oneLine(call.result ?? ''), 200)}`, 'yellow')
  }

  async #done({ fault }: Ending): Promise<void> {
    out.endLine()
    if (fault) err.line(await word(fault), 'red')
    if (err.isTerminal)
      err.line([`conversation ${this.#conversationId}`, ...describeUsage(this.#usage)].join(' · '), 'dim')
  }

  #aside(text: string, style: 'cyan' | 'yellow' | 'dim'): void {
    out.endLine()
    err.line(text, style)
    this.#paused = true
  }
}

export const describeCall = (call: ToolEvent): string => `${call.name} ${clip(oneLine(subjectOf(call)), 100)}`.trimEnd()

export function describeUsage(usage: Usage | undefined): string[] {
  if (!usage) return []
  const tokens = `${usage.inputTokens} tokens in, ${usage.outputTokens} out`
  return usage.cost === undefined ? [tokens] : [tokens, `$${usage.cost.toFixed(4)}`]
}
