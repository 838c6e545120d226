import type { Image } from '../../contracts/model.ts'

const signatures: [Image['mediaType'], RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
]

/** The kind of image, among those that models take, going by its bytes and not its name. */
export function imageTypeOf(bytes: Buffer): Image['mediaType'] | undefined {
  const start = bytes.toString('hex', 0, 12)
  return signatures.find(([, signature]) => signature.test(start))?.[0]
}
