import * as z from 'zod/mini'
import { KeyStoreStatus } from './connection.ts'
import { defineFaults } from './fault.ts'
import { ModelAccess } from './model.ts'
import type { Procedure } from './procedure.ts'
import { Confinement } from './space.ts'

export const Status = z.object({
  version: z.string(),
  home: z.string(),
  /** The process that owns the data folder. */
  pid: z.number(),
  /** What a new conversation would use. A connection from the environment has no name. */
  model: z.nullable(z.object({ name: z.optional(z.string()), model: z.string(), url: z.string() })),
  keys: KeyStoreStatus,
  confinement: Confinement,
})
export type Status = z.infer<typeof Status>

export const systemProcedures = {
  status: { takesAccess: true, input: z.object({ access: z.optional(ModelAccess) }), output: Status },
} satisfies Record<string, Procedure>

export const ownerFault = defineFaults('owner', {
  leaving: {
    en: 'The Troupe that owns the data folder is about to exit, and takes no new work.',
    zh: '占用数据文件夹的 Troupe 即将退出，不再接受新任务。',
  },
  silent: {
    en: 'Another Troupe (process {pid}) owns {home} but does not answer; resume it if it is suspended, or end it.',
    zh: '另一个 Troupe（进程 {pid}）占用了 {home} 但没有响应；如果它已被挂起请恢复它，否则请结束它。',
  },
  lost: { en: 'The Troupe that was doing the work has stopped.', zh: '正在执行任务的 Troupe 已停止。' },
})

export const serverFault = defineFaults('server', {
  unauthorized: {
    en: 'The access token is missing or wrong; open the address that Troupe printed when it started.',
    zh: '访问令牌缺失或有误；请打开 Troupe 启动时显示的地址。',
  },
  foreign: { en: 'Requests from other sites are refused.', zh: '已拒绝来自其他网站的请求。' },
  notFound: { en: 'There is nothing at {request}.', zh: '{request} 不存在。' },
  tooLarge: { en: 'The request is larger than {megabytes} MB.', zh: '请求超过了 {megabytes} MB。', badInput: true },
  notJson: {
    en: 'The body of the request is not JSON in UTF-8.',
    zh: '请求内容不是 UTF-8 编码的 JSON。',
    badInput: true,
  },
  portTaken: {
    en: 'Port {port} cannot be used ({reason}); choose another with --port, or 0 for any.',
    zh: '无法使用端口 {port}（{reason}）；请用 --port 指定其他端口，或用 0 自动选择。',
  },
})
