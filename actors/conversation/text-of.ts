/** A file's content as text, or nothing if it is binary. The decoder is loaded only now, since most `@` name no file. */
export async function textOf(content: Uint8Array | string): Promise<string | undefined> {
  const { decodeText } = await import('../tools/decode-text.ts')
  const { isBinary } = await import('../tools/text.ts')
  const text = typeof content === 'string' ? content.toWellFormed() : decodeText(content)
  return isBinary(text) ? undefined : text
}
