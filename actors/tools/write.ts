import * as z from 'zod/mini'
import { changeFile } from './change-file.ts'
import { GivenPath } from './open-file.ts'
import { isBinary } from './text.ts'
import { encodeFor, textFile } from './text-file.ts'
import { defineTool } from './tool.ts'

const byteOrderMark = '\ufeff'

export const tool = defineTool({
  input: z.strictObject({ path: GivenPath, content: z.string() }),
  async run({ path, content }, host, { signal }) {
    const changed = await changeFile(host, path, signal, (present) => inFormOf(path, present, content))
    return changed ? `Wrote ${path}.` : `${path} already has that content.`
  },
})

/** The content in the encoding of the text that it replaces, with its byte-order mark and its CRLF endings. */
function inFormOf(path: string, present: Buffer | undefined, content: string): Buffer {
  const file = present && textFile(path, present)
  if (!file || isBinary(file.text)) return encodeFor({ path, encoding: 'UTF-8' }, content)
  const mark = file.text.startsWith(byteOrderMark) && !content.startsWith(byteOrderMark) ? byteOrderMark : ''
  const onlyCrlf = file.text.includes('\r\n') && !/(?<!\r)\n/.test(file.text)
  return encodeFor(file, mark + (onlyCrlf ? content.replace(/\r?\n/g, '\r\n') : content))
}
