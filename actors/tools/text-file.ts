import iconv from 'iconv-lite'
import { toolFault } from '../../contracts/tool-faults.ts'
import { encodingOf } from './text.ts'

/** A file's exact text, with its byte-order mark and its own line endings. */
export interface TextFile {
  /** The path as the model gave it. */
  path: string
  bytes: Buffer
  encoding: string
  text: string
}

export function textFile(path: string, bytes: Buffer): TextFile {
  const encoding = encodingOf(bytes)
  return { path, bytes, encoding, text: decodeExactly(bytes, encoding) }
}

export function decodeExactly(bytes: Uint8Array, encoding: string): string {
  return iconv.decode(bytes, encoding, { stripBOM: false })
}

/** The text in the file's encoding. It throws rather than write a stand-in for a character. */
export function encodeFor({ path, encoding }: Pick<TextFile, 'path' | 'encoding'>, text: string): Buffer {
  const survives = (part: string): boolean => decodeExactly(iconv.encode(part, encoding), encoding) === part
  if (survives(text)) return Buffer.from(iconv.encode(text, encoding))
  const character = [...new Set(text)].find((one) => !survives(one)) ?? ''
  throw toolFault('unencodable', { path, encoding, character: character.toWellFormed() })
}
