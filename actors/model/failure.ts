import { Fault } from '../../contracts/fault.ts'
import { modelFault } from '../../contracts/model-faults.ts'

export type Failure = { kind: 'retry'; waitMs?: number } | { kind: 'overflow' } | { kind: 'fatal' }

/** What a caller should do about a failed call. */
export function classify(error: unknown): Failure {
  if (modelFault.is(error, 'overflow')) return { kind: 'overflow' }
  if (!modelFault.is(error, 'rateLimited', 'unavailable', 'dropped', 'adjusted')) return { kind: 'fatal' }
  const { waitMs } = error.details
  return typeof waitMs === 'number' ? { kind: 'retry', waitMs } : { kind: 'retry' }
}

const neverStarted = [
  'badUrl',
  'secretInUrl',
  'badKey',
  'badProxy',
  'unreachable',
  'proxyFailed',
  'untrusted',
  'wrongScheme',
  'redirected',
  'noApi',
  'noApiWithoutVersion',
  'adjusted',
] as const

/** Whether the provider surely billed nothing. Behind a gateway's 500, 502 or 504 the model may well have run. */
export function wasRefused(error: unknown): boolean {
  if (modelFault.is(error, ...neverStarted)) return true
  const status = error instanceof Fault ? Number(error.details.status) : Number.NaN
  return (status < 500 && status !== 408) || status === 503 || status === 529
}
