import readline from 'node:readline/promises'
import { Writable } from 'node:stream'
import type { Question } from '../../contracts/question.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { err } from './terminal.ts'

/** Asks until there is an answer. Options are chosen by number, other words are taken as typed, and Ctrl-D declines. */
export async function askQuestion(
  { question, options = [], multiple }: Question,
  signal: AbortSignal,
): Promise<string[]> {
  err.line(question, 'bold')
  for (const [index, option] of options.entries()) err.line(`  ${index + 1}. ${option}`)
  for (;;) {
    const typed = await readLine(multiple ? 'Numbers, or your own words: ' : '> ', process.stderr, signal)
    if (typed === undefined) return ['']
    const chosen = typed.split(/[\s,，]+/).map((number) => options[Number(number) - 1])
    const picked = chosen.every((option) => option !== undefined) && (multiple || chosen.length === 1)
    if (typed) return picked ? (chosen as string[]) : [typed]
  }
}

export async function askSecret(label: string, signal: AbortSignal): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() })
  const typing = readLine('', unseen, signal)
  // Only now has the terminal stopped showing what is typed.
  err.write(label)
  const typed = await typing.finally(() => err.endLine())
  if (typed === undefined) throw stopFault('cancelled')
  return typed
}

/** Nothing at Ctrl-D. */
async function readLine(
  prompt: string,
  output: NodeJS.WritableStream,
  signal: AbortSignal,
): Promise<string | undefined> {
  const lines = readline.createInterface({ input: process.stdin, output, terminal: true })
  const ctrlC = new AbortController()
  const stop = AbortSignal.any([signal, ctrlC.signal])
  // While it reads, the terminal sends Ctrl-C as a key.
  lines.on('SIGINT', () => {
    ctrlC.abort()
    process.emit('SIGINT')
  })
  try {
    return (await lines.question(prompt, { signal: stop })).trim()
  } catch {
    if (stop.aborted) throw stopFault('cancelled')
    output.write('\n')
    return undefined
  } finally {
    lines.close()
  }
}
