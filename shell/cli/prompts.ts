import readline from 'node:readline/promises'
import { Writable } from 'node:stream'
import type { Question } from '../../contracts/question.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { err } from './terminal.ts'

/** Asks on the terminal until there is an answer. Options are chosen by number; anything else is taken as typed. */
export async function askQuestion(
  { question, options = [], multiple }: Question,
  signal: AbortSignal,
): Promise<string[]> {
  err.line(question, 'bold')
  for (const [index, option] of options.entries()) err.line(`  ${index + 1}. ${option}`)
  for (;;) {
    const typed = await readLine(multiple ? 'Numbers, or your own words: ' : '> ', process.stderr, signal)
    const chosen = typed.split(/[\s,，]+/).map((number) => options[Number(number) - 1])
    const picked = chosen.every((option) => option !== undefined) && (multiple || chosen.length === 1)
    if (typed) return picked ? (chosen as string[]) : [typed]
  }
}

export async function askSecret(label: string, signal: AbortSignal): Promise<string> {
  err.write(label)
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() })
  return readLine('', unseen, signal).finally(() => err.endLine())
}

async function readLine(prompt: string, output: NodeJS.WritableStream, signal: AbortSignal): Promise<string> {
  const lines = readline.createInterface({ input: process.stdin, output, terminal: true })
  // While it reads, the terminal sends Ctrl-C as a key.
  lines.on('SIGINT', () => process.emit('SIGINT'))
  try {
    return (await lines.question(prompt, { signal })).trim()
  } catch {
    throw stopFault('cancelled')
  } finally {
    lines.close()
  }
}
