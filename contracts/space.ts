import * as z from 'zod/mini'
import { defineFaults } from './fault.ts'
import { FaultRecord } from './fault-record.ts'

/** How well this machine confines commands. With `none` they are refused. */
export const Confinement = z.object({
  level: z.enum(['full', 'partial', 'none']),
  mechanism: z.optional(z.enum(['bubblewrap', 'landlock', 'seatbelt', 'restricted-token'])),
  /** What is not confined, and what would confine it; each is worded like a fault. */
  gaps: z.array(FaultRecord),
})
export type Confinement = z.infer<typeof Confinement>

export const spaceFault = defineFaults('space', {
  hidden: {
    en: "{path} is out of reach, because it may hold Troupe's own data or the user's credentials.",
    zh: '无法访问 {path}，因为其中可能存放着 Troupe 的数据或用户的凭据。',
  },
  outside: {
    en: '{path} is outside the project; only {folder} and the temporary folder {temporary} can be written.',
    zh: '{path} 在项目之外；只能写入 {folder} 和临时文件夹 {temporary}。',
  },
  guarded: {
    en: '{path} decides what later runs outside the execution space, so only the user can change it.',
    zh: '{path} 决定之后在执行空间之外运行的内容，因此只有用户可以修改。',
  },
  setAside: {
    en: '{path} would later run outside the execution space, so what the command put there was moved to {aside}.',
    zh: '{path} 之后会在执行空间之外运行，因此命令写入的内容已被移至 {aside}。',
  },
  unconfined: {
    en: 'Commands are refused, because this machine cannot confine them; install bubblewrap on Linux or reinstall Troupe elsewhere, or give the project the whole machine with "troupe project set --access machine".',
    zh: '本机无法限制命令的活动范围，因此拒绝运行命令；Linux 上请安装 bubblewrap，其他系统请重新安装 Troupe，或用 "troupe project set --access machine" 允许该项目访问整台机器。',
  },
  cannotStart: { en: 'The command could not be started ({reason}).', zh: '无法启动命令（{reason}）。' },
  codeWritable: {
    en: "Commands can change Git hooks and config, and Troupe's own code, where these lie inside the project.",
    zh: '命令可以修改项目内的 Git 钩子、Git 配置以及位于项目内的 Troupe 代码。',
  },
  socketsReachable: {
    en: "Commands can reach local services (the keychain, Docker, ssh-agent) and signal the user's other processes; install bubblewrap to confine them fully.",
    zh: '命令可以连接本机服务（钥匙串、Docker、ssh-agent），也可以向用户的其他进程发送信号；安装 bubblewrap 即可完全限制。',
  },
  readsUnconfined: {
    en: "Commands can read all that the user can, credentials and Troupe's data folder included, and so can reach Troupe's API.",
    zh: '命令可以读取用户能读取的一切，包括凭据和 Troupe 的数据文件夹，因此也能访问 Troupe 的 API。',
  },
})
