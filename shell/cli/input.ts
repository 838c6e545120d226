import fs from 'node:fs'
import { basename } from 'node:path'
import { imageTypeOf } from '../../actors/tools/image-type.ts'
import { commandLineFault } from '../../contracts/command-line.ts'
import { conversationFault } from '../../contracts/conversation.ts'
import { type Image, maxImageBytes } from '../../contracts/model.ts'
import { type GivenFile, maxFileBytes, maxPromptLength } from '../../contracts/turn.ts'
import { err } from './terminal.ts'
import { unreadable } from './unreadable.ts'

export async function readStdin(): Promise<string> {
  if (process.stdin.isTTY) err.line('Type, then press Ctrl-D on an empty line.', 'dim')
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    size += chunk.length
    if (size > maxPromptLength) throw commandLineFault('inputTooLong', { megabytes: maxPromptLength / 1e6 })
    chunks.push(chunk)
  }
  const { decodeText } = await import('../../actors/tools/decode-text.ts')
  const { isBinary } = await import('../../actors/tools/text.ts')
  const text = decodeText(Buffer.concat(chunks))
  if (isBinary(text)) throw commandLineFault('inputNotText')
  return text.trimEnd()
}

export function readImages(paths: string[]): Image[] {
  return paths.map((path) => {
    const bytes = readSmallFile(path, maxImageBytes)
    const mediaType = bytes && imageTypeOf(bytes)
    if (!bytes || !mediaType) throw commandLineFault('notAnImage', { path, megabytes: maxImageBytes / 1e6 })
    return { mediaType, data: bytes.toString('base64') }
  })
}

/** Files as they are on disk. The conversation decides whether they are text. */
export function readFiles(paths: string[]): GivenFile[] {
  return paths.map((path) => {
    const bytes = readSmallFile(path, maxFileBytes)
    if (bytes) return { name: basename(path), data: bytes.toString('base64') }
    if (!fs.statSync(path).isFile()) throw conversationFault('fileNotText', { name: path })
    throw conversationFault('fileTooLarge', { name: path, megabytes: maxFileBytes / 1e6 })
  })
}

function readSmallFile(path: string, mostBytes: number): Buffer | undefined {
  try {
    const stats = fs.statSync(path)
    return stats.isFile() && stats.size <= mostBytes ? fs.readFileSync(path) : undefined
  } catch (error) {
    throw unreadable(path, error)
  }
}
