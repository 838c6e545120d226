import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { defineFaults } from './fault.ts'
import { Id } from './id.ts'
import { Image } from './model.ts'

const origin = {
  conversationId: Id,
  /** The model's id for the tool call, which another reply may use too. */
  callId: z.string(),
  prompt: z.string(),
  model: z.string(),
  mediaType: Image.shape.mediaType,
}

/** Something that a conversation made. `name` is that of its file in the data folder's `artifacts`. */
export const Artifact = z.object({ id: Id, name: z.string(), bytes: z.number(), createdAt: z.number(), ...origin })
export type Artifact = z.infer<typeof Artifact>

/** Base64. */
const data = z.string()
const one = z.object({ id: Id })

export const artifacts = defineContract('artifacts', {
  /** The latest first. */
  list: {
    input: z.object({ conversationId: z.optional(Id), callId: z.optional(z.string()) }),
    output: z.array(Artifact),
  },
  get: { input: one, output: z.extend(Artifact, { data }) },
  delete: { input: one, output: z.void() },
  add: { input: z.object({ ...origin, data }), output: Artifact },
  /** Deletes the files of the artifacts whose conversations have been deleted. */
  sweep: { input: z.object({}), output: z.void() },
})

export const artifactFault = defineFaults('artifact', {
  notFound: {
    en: 'There is no artifact {id}; "troupe artifact list" shows those that exist.',
    zh: '找不到产物 {id}；可运行 "troupe artifact list" 查看现有产物。',
    badInput: true,
  },
  fileLost: { en: 'The file of this artifact, {path}, is gone.', zh: '该产物的文件 {path} 已不存在。' },
  conversationGone: {
    en: 'The conversation was deleted, so the image was not kept.',
    zh: '对话已被删除，因此未保留该图片。',
  },
  exists: {
    en: '{path} already exists; give another path, or add --force to replace it.',
    zh: '{path} 已存在；请换一个路径，或加上 --force 覆盖。',
    badInput: true,
  },
  unwritable: { en: '{path} cannot be written ({reason}).', zh: '无法写入 {path}（{reason}）。' },
  unpriced: {
    en: 'This turn has a limit on money, but the image model "{model}" has no price; give its connection one.',
    zh: '本轮设有费用上限，但图像模型“{model}”没有价格；请为其连接设置价格。',
  },
  notFetched: {
    en: 'The image was made, but could not be fetched from {host} ({reason}).',
    zh: '图片已生成，但无法从 {host} 获取（{reason}）。',
  },
  notAnImage: {
    en: 'What the provider sent is not a PNG, JPEG, GIF or WebP image.',
    zh: '服务商返回的内容不是 PNG、JPEG、GIF 或 WebP 图片。',
  },
})
