import * as z from 'zod/mini'

export const Id = z.string().check(z.regex(/^[\w-]{1,64}$/))

/** A short id that sorts by the time it was made. It is unique, not secret. */
export function newId(): string {
  const random = Math.floor(Math.random() * 36 ** 8).toString(36)
  return Date.now().toString(36) + random.padStart(8, '0')
}
