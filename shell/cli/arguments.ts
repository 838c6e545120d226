import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { Id } from '../../contracts/id.ts'

export const jsonOption = (): Option<'--json'> => new Option('--json', 'print JSON')

export function amount(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('It must be a number, such as 2.5.')
  return Number(text)
}

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.')
  return Number(text)
}

export function port(text: string): number {
  if (count(text) > 65_535) throw new InvalidArgumentError('It must be at most 65535.')
  return Number(text)
}

export function id(text: string): string {
  if (!Id.safeParse(text).success) throw new InvalidArgumentError('It must be an id; see "troupe conversation list".')
  return text
}

/** In milliseconds. A bare number is seconds. */
export function duration(text: string): number {
  const [, figure, unit] = text.match(/^(\d+\.?\d*)([smh]?)$/) ?? []
  if (!figure) throw new InvalidArgumentError('It must be a time, such as 90s, 15m or 2h.')
  return Number(figure) * (unit === 'h' ? 3_600_000 : unit === 'm' ? 60_000 : 1000)
}
