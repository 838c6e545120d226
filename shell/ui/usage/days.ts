import { formatDate } from '../language/format.ts'

const dayMs = 24 * 60 * 60 * 1000

/** A day such as `2026-03-01` is read as UTC, and so must be shown as UTC to stay the same day. */
export const formatDay = (day: string): string => formatDate(Date.parse(day), { dateStyle: 'medium', timeZone: 'UTC' })

export function daysBetween(first: string, last: string): string[] {
  const length = (Date.parse(last) - Date.parse(first)) / dayMs + 1
  return Array.from({ length }, (_, index) => new Date(Date.parse(first) + index * dayMs).toISOString().slice(0, 10))
}
