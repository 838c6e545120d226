import sniff from 'html-encoding-sniffer'
import { chardetng } from './chardetng.ts'

/** The most of a file that is held at once. It is a whole number of the detector's pieces. */
export const mostFileBytes = 10 * 2 ** 20

/** The name of the encoding that a browser would read these bytes in. */
export function encodingOf(bytes: Uint8Array): string {
  return sniff(bytes, { transportLayerEncodingLabel: chardetng(bytes) })
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

/** NULs near the start mark data that is not text, though a stray one or two do not. */
export function isBinary(text: string): boolean {
  const start = text.slice(0, 8000)
  const nuls = start.split('\0').length - 1
  return nuls > 2 || nuls > start.length / 20
}
