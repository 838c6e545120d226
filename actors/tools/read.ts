import { setImmediate } from 'node:timers/promises'
import iconv from 'iconv-lite'
import * as z from 'zod/mini'
import { maxImageBytes } from '../../contracts/model.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import type { ToolResult } from '../model/types.ts'
import { type SpaceOwner, spaceOf } from '../processes/space.ts'
import { encodingOf, isBinary, mostFileBytes, withLineFeeds } from './decode-text.ts'
import { imageTypeOf } from './image-type.ts'
import { GivenPath, locate, readBytes, withFile } from './open-file.ts'
import { Page } from './page.ts'
import { defineTool } from './tool.ts'

const usualLines = 2000
const pieceBytes = 262_144
const count = (least: number): z.ZodMiniOptional<z.ZodMiniInt> => z.optional(z.int().check(z.gte(least)))

const Read = z.strictObject({ path: GivenPath, offset: count(0), limit: count(1), column: count(1) })

export const tool = defineTool({
  input: Read,
  async run(input, host, { signal }) {
    const result = await readPage(input, host, signal)
    return result.text ? result : '[The file is empty]'
  },
})

export async function readPage(
  input: z.infer<typeof Read>,
  owner: SpaceOwner,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const { path, offset, limit = usualLines, column = 1 } = input
  return withFile(locate(spaceOf(owner), path), async (descriptor, { size }) => {
    const head = readBytes(descriptor, 0, Math.min(size, mostFileBytes))
    const mediaType = imageTypeOf(head)
    if (mediaType && size > maxImageBytes) throw toolFault('tooLarge', { path, megabytes: maxImageBytes / 1e6 })
    if (mediaType) return { text: path, images: [{ mediaType, data: head.toString('base64') }], failed: false }

    const page = new Page({ offset: offset || 1, limit, column })
    for await (const piece of textPieces(descriptor, size, encodingOf(head))) {
      signal?.throwIfAborted()
      if (page.line === 1 && page.column === 1 && isBinary(piece)) throw toolFault('binary', { path })
      page.add(piece)
      if (page.full) break
    }
    return { text: present(page, path), failed: false }
  })
}

/** The file's text with LF line endings, leaving the thread to others between pieces. */
async function* textPieces(descriptor: number, size: number, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding)
  let afterReturn = false
  for (let position = 0; position < size; position += pieceBytes) {
    if (position > 0) await setImmediate()
    const text = decoder.write(readBytes(descriptor, position, Math.min(pieceBytes, size - position)))
    yield withLineFeeds(afterReturn && text.startsWith('\n') ? text.slice(1) : text)
    afterReturn = text.endsWith('\r')
  }
  yield decoder.end() ?? ''
}

function present({ text, line, column, full }: Page, path: string): string {
  if (full && column > 1) return `${text}\n[Line ${line} goes on: read with offset ${line} and column ${column}]`
  if (full) return `${text}[There is more: read with offset ${line}]`
  if (text) return text
  const lines = column > 1 ? line : line - 1
  if (lines > 0) throw toolFault('pastEnd', { path, lines })
  return ''
}
