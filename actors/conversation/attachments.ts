import * as z from 'zod/mini'
import { conversationFault } from '../../contracts/conversation.ts'
import { type Attachment, type GivenFile, maxFileBytes } from '../../contracts/turn.ts'
import type { SpaceOwner } from '../processes/space.ts'
import { mentionedFiles } from './mentions.ts'
import { textOf } from './text-of.ts'

/** The files that came with a prompt, as text, and then those that it mentions. Nothing if there are none. */
export async function attachments(
  prompt: string,
  given: GivenFile[],
  owner: SpaceOwner,
): Promise<Attachment[] | undefined> {
  const files: Attachment[] = []
  let bytes = 0
  for (const file of given) {
    if ('mentioned' in file && file.mentioned) continue
    bytes += 'data' in file ? Buffer.byteLength(file.data, 'base64') : Buffer.byteLength(file.text)
    if (bytes > maxFileBytes)
      throw conversationFault('fileTooLarge', { name: file.name, megabytes: maxFileBytes / 1e6 })
    files.push(await read(file))
  }
  files.push(...(await mentionedFiles(prompt, owner)))
  return files.length > 0 ? files : undefined
}

async function read(file: GivenFile): Promise<Attachment> {
  const { name } = file
  if ('data' in file && !z.base64().safeParse(file.data).success) throw conversationFault('fileNotBase64', { name })
  const text = await textOf('data' in file ? Buffer.from(file.data, 'base64') : file.text)
  if (text === undefined) throw conversationFault('fileNotText', { name })
  return { name, text }
}
