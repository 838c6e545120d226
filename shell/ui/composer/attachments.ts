import { Fault } from '../../../contracts/fault.ts'
import type { Image } from '../../../contracts/model.ts'
import type { Prompt } from '../../../contracts/turn.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  tooLarge: [
    '{name} is larger than {megabytes} MB; put it in the project, and mention it with @.',
    '{name} 超过了 {megabytes} MB；请把它放进项目，再用 @ 提及。',
  ],
  unreadable: [
    '{name} cannot be read. If it is a folder, add it as a project.',
    '无法读取 {name}。如果它是文件夹，请将它添加为项目。',
  ],
})

/** What the composer sends. */
export type Message = Pick<Prompt, 'prompt' | 'images' | 'files'>

/** Its bytes are base64. Anything that is not an image that models take is sent as a file. */
export interface Attachment {
  name: string
  data: string
  mediaType: Image['mediaType'] | undefined
}

const imageTypes: Image['mediaType'][] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']
const mostMegabytes = 10

export const sourceOf = ({ mediaType, data }: Image): string => `data:${mediaType};base64,${data}`

export function readAttachment(file: File): Promise<Attachment> {
  const { name } = file
  return new Promise((resolve, reject) => {
    const refuse = (message: string): void => reject(new Fault({ code: 'page.attachment', message, details: {} }))
    if (file.size > mostMegabytes * 1e6) return refuse(t('tooLarge', { name, megabytes: mostMegabytes }))
    const reader = new FileReader()
    const mediaType = imageTypes.find((type) => type === file.type)
    reader.onload = () => resolve({ name, mediaType, data: String(reader.result).split(',')[1] ?? '' })
    reader.onerror = () => refuse(t('unreadable', { name }))
    reader.readAsDataURL(file)
  })
}

export function messageOf(prompt: string, attachments: Attachment[]): Message {
  return {
    prompt,
    images: attachments.flatMap(({ mediaType, data }) => (mediaType ? [{ mediaType, data }] : [])),
    files: attachments.flatMap(({ mediaType, name, data }) => (mediaType ? [] : [{ name, data }])),
  }
}
