import iconv from 'iconv-lite'
import { encodingOf, withLineFeeds } from './text.ts'

/** Text as a model is shown it: without a byte-order mark, and with LF line endings. */
export function decodeText(bytes: Uint8Array): string {
  return withLineFeeds(iconv.decode(bytes, encodingOf(bytes)))
}
