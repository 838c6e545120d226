import { Fault } from '../../contracts/fault.ts'
import type { Redacted } from '../../contracts/supervision.ts'

/** One payload keeps at most this many values, so that a step has a bounded size and cost. */
const mostValues = 256
export const deepest = 12
/** Of a longer string, only this many characters at each end go into its digest, with its length. */
const digestedEnd = 256

/** A key of another shape than a field's name may be a path, a header or the name of a variable. */
const fieldName = /^[a-z][a-zA-Z]{0,31}$/

/**
 * A value's shape, numbers and booleans, with a digest in place of each string. It is `cut` if it was too large.
 * A fault becomes `{ $fault }`, and any other error `{ $error }`.
 */
export function redact(whole: unknown): { value: Redacted; cut: boolean } {
  let room = mostValues
  const copy = (value: unknown, depth: number): Redacted => {
    room = depth > deepest ? -1 : room - 1
    if (typeof value === 'string') return digest(value)
    if (typeof value === 'number' || typeof value === 'boolean' || value === null) return value
    if (typeof value !== 'object' || room < 0) return undefined
    if (value instanceof Fault) return { $fault: copy(value.toJSON(), depth + 1) }
    if (value instanceof Error) return { $error: true }
    if (Array.isArray(value)) return value.slice(0, room + 1).map((item) => copy(item, depth + 1))
    const fields: Record<string, Redacted> = {}
    if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return fields
    for (const key in value) {
      if (room < 0) break
      fields[fieldName.test(key) ? key : digest(key)] = copy(value[key as keyof object], depth + 1)
    }
    return fields
  }
  const value = copy(whole, 0)
  return { value, cut: room < 0 }
}

/** Equal strings have equal digests. A short string could be guessed from its own, so none may leave the process. */
export function digest(text: string): string {
  if (text === '') return ''
  const read = text.length > 2 * digestedEnd ? text.slice(0, digestedEnd) + text.slice(-digestedEnd) : text
  let low = 0x811c9dc5
  let high = text.length
  for (let index = 0; index < read.length; index++) {
    low = Math.imul(low ^ read.charCodeAt(index), 0x01000193)
    high = Math.imul(high ^ (low >>> 11), 0x2c1b3c6d)
  }
  return `#${(low >>> 0).toString(36)}.${(high >>> 0).toString(36)}`
}
