import { stripVTControlCharacters, styleText } from 'node:util'
import type { FaultData, Locale } from '../../contracts/fault.ts'

type Style = Parameters<typeof styleText>[0]

/** One of the process's two outputs. */
export class Output {
  readonly #name: 'stdout' | 'stderr'
  /** Why a write failed, unless its reader had only left. */
  failure: string | undefined
  #atLineStart = true

  constructor(name: 'stdout' | 'stderr') {
    this.#name = name
  }

  get isTerminal(): boolean {
    return process[this.#name].isTTY
  }

  /** On a terminal, control characters are dropped: text from a model or a file cannot drive it. */
  write(text: string, style?: Style): void {
    if (!text) return
    const stream = process[this.#name]
    const inert = stream.isTTY ? text.replace(/[^\P{Cc}\n\t]/gu, '') : text
    stream.write(style ? styleText(style, inert, { stream }) : inert)
    const { code } = (stream.errored ?? {}) as NodeJS.ErrnoException
    if (code !== 'EPIPE') this.failure ??= code
    this.#atLineStart = text.endsWith('\n')
  }

  /** Ends the line that is open, if there is one. */
  endLine(): void {
    if (!this.#atLineStart) this.write('\n')
  }

  line(text = '', style?: Style): void {
    this.endLine()
    this.write(`${text}\n`, style)
  }

  json(value: unknown): void {
    this.line(JSON.stringify(value ?? null))
  }

  table(headings: string[], rows: (string | number)[][]): void {
    const cells = [headings, ...rows].map((row) => row.map((cell) => oneLine(String(cell))))
    const widths = headings.map((_, column) => Math.max(...cells.map((row) => widthOf(row[column] ?? ''))))
    for (const [index, row] of cells.entries()) {
      const padded = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
      this.line(padded.join('  ').trimEnd(), index === 0 ? 'dim' : undefined)
    }
  }

  /** Resolves when all that was written has left the process. */
  flushed(): Promise<void> | undefined {
    const stream = process[this.#name]
    return stream.writableLength === 0 ? undefined : new Promise((resolve) => stream.write('', () => resolve()))
  }
}

export const out: Output = new Output('stdout')
export const err: Output = new Output('stderr')

export const oneLine = (text: string): string => stripVTControlCharacters(text).replace(/\s+/g, ' ')

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text

/** East Asian characters take two columns. */
const widthOf = (text: string): number =>
  text.length + (text.match(/[\u2e80-\u9fff\uac00-\ud7af\uff00-\uff60]/g)?.length ?? 0)

function locale(): Locale {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  return (LC_ALL || LC_MESSAGES || LANG)?.startsWith('zh') ? 'zh' : 'en'
}

export async function word(fault: FaultData): Promise<string> {
  return (await import('../../contracts/wording.ts')).wordFault(fault, locale())
}
