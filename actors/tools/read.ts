import { setImmediate } from 'node:timers/promises'
import * as z from 'zod/mini'
import { maxImageBytes } from '../../contracts/model.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import type { ToolResult } from '../model/types.ts'
import { type SpaceOwner, spaceOf } from '../processes/space.ts'
import { imageTypeOf } from './image-type.ts'
import { GivenPath, locate, readBytes, withFile } from './open-file.ts'
import { Page } from './page.ts'
import { encodingOf, isBinary, mostFileBytes, withLineFeeds } from './text.ts'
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
  const decode = await decoderFor(encoding)
  let afterReturn = false
  for (let position = 0; position < size; position += pieceBytes) {
    if (position > 0) await setImmediate()
    const text = decode(readBytes(descriptor, position, Math.min(pieceBytes, size - position)))
    yield withLineFeeds(afterReturn && text.startsWith('\n') ? text.slice(1) : text)
    afterReturn = text.endsWith('\r')
  }
  yield decode()
}

/** Takes pieces, and then nothing to mark the end. The tables of other encodings take longer to load than a read. */
async function decoderFor(encoding: string): Promise<(bytes?: Buffer) => string> {
  if (encoding === 'UTF-8') {
    const decoder = new TextDecoder()
    return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined })
  }
  const decoder = (await import('iconv-lite')).default.getDecoder(encoding)
  return (bytes) => (bytes ? decoder.write(bytes) : (decoder.end() ?? ''))
}

function present({ text, line, column, full }: Page, path: string): string {
  if (full && column > 1) return `${text}\n[Line ${line} goes on: read with offset ${line} and column ${column}]`
  if (full) return `${text}[There is more: read with offset ${line}]`
  if (text) return text
  const lines = column > 1 ? line : line - 1
  if (lines > 0) throw toolFault('pastEnd', { path, lines })
  return ''
}
