import { languageTag } from './locale.ts'

const formats = new Map<string, Intl.NumberFormat | Intl.DateTimeFormat>()

/** Making a format is slow, and using one is quick. */
function cached<Format extends Intl.NumberFormat | Intl.DateTimeFormat, Options>(
  Kind: new (tag: string, options: Options) => Format,
  options: Options,
): Format {
  const key = Kind.name + languageTag() + JSON.stringify(options)
  if (!formats.has(key)) formats.set(key, new Kind(languageTag(), options))
  return formats.get(key) as Format
}

export function formatNumber(value: number, options: Intl.NumberFormatOptions = {}): string {
  return cached(Intl.NumberFormat, options).format(value)
}

export function formatDate(time: number, options: Intl.DateTimeFormatOptions): string {
  return cached(Intl.DateTimeFormat, options).format(time)
}

export const formatCount = (value: number): string =>
  formatNumber(value, { notation: 'compact', maximumFractionDigits: 1 })

export const formatCost = (dollars: number): string =>
  formatNumber(dollars, { style: 'currency', currency: 'USD', maximumFractionDigits: dollars < 1 ? 4 : 2 })

/** The time for today, and otherwise the day. */
export function formatWhen(time: number): string {
  const [then, now] = [new Date(time), new Date()]
  if (then.toDateString() === now.toDateString()) return formatDate(time, { timeStyle: 'short' })
  return formatDate(
    time,
    then.getFullYear() === now.getFullYear() ? { month: 'short', day: 'numeric' } : { dateStyle: 'short' },
  )
}
