import type { IncomingHttpHeaders } from 'node:http'

const unitsMs: Record<string, number> = { ms: 1, mil: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const amount = /(\d+(?:\.\d+)?) ?(ms|mil|s|m|h|d)(?:liseconds?|(?:ec|econd|in|inute|our|ay)s?)?(?![a-z])/g
const hint = new RegExp(`(?:try again|retry|wait|resets?)(?: in| after|delay": ?")? ?((?:${amount.source} ?)+)`)

/** How long a provider asks us to wait, by its headers or by words such as "try again in 1m12.5s". */
export function waitHintMs(headers: IncomingHttpHeaders, body: string): number | undefined {
  const waitMs = inHeaders(headers) ?? inWords(body)
  return waitMs === undefined ? undefined : Math.ceil(Math.min(Math.max(waitMs, 0), 365 * 86_400_000))
}

function inHeaders(headers: IncomingHttpHeaders): number | undefined {
  const after = headers['retry-after'] || undefined
  const serverTime = Date.parse(headers.date ?? '') || Date.now()
  const readings = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after ?? '') - serverTime]
  return readings.find(Number.isFinite)
}

function inWords(body: string): number | undefined {
  const duration = hint.exec(body.toLowerCase())?.[1]
  return duration?.matchAll(amount).reduce((sum, [, count, unit = '']) => sum + Number(count) * (unitsMs[unit] ?? 0), 0)
}

/** A wait in minutes, and the local time at which it ends. */
export function describeWait(waitMs: number): { minutes: number; time: string } {
  const minutes = Math.ceil(waitMs / 60_000)
  const end = new Date(Date.now() + minutes * 60_000)
  const local = new Date(end.getTime() - end.getTimezoneOffset() * 60_000)
  return { minutes, time: local.toISOString().slice(0, 16).replace('T', ' ') }
}
