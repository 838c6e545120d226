import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { defineFaults } from './fault.ts'
import { Id } from './id.ts'

/** How far a project's tools may reach: its own folder, or all that the user can. */
const Access = z.enum(['project', 'machine'])

export const Project = z.object({
  id: Id,
  name: z.string(),
  /** An absolute path with no links in it. */
  folder: z.string(),
  access: Access,
  /** Whether web fetch may reach private and loopback addresses. */
  privateNetwork: z.boolean(),
})
export type Project = z.infer<typeof Project>

const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(200))
const byId = z.object({ id: Id })

export const projects = defineContract('projects', {
  list: { input: z.object({}), output: z.array(Project) },
  get: { input: byId, output: Project },
  /** As `get`, for work in the project's folder: it fails if that has gone. */
  enter: { input: byId, output: Project },
  /** The user's explicit choice of a folder, which may be their home or a drive's root. */
  add: { input: z.object({ folder: z.string(), name: z.optional(name) }), output: Project },
  /** The project for work that starts in this folder, added if it is new; otherwise the default workspace. */
  open: { input: z.object({ folder: z.optional(z.string()) }), output: Project },
  update: {
    input: z.object({
      id: Id,
      name: z.optional(name),
      access: z.optional(Access),
      privateNetwork: z.optional(z.boolean()),
    }),
    output: Project,
  },
  /** Up to 20 paths that match, relative to the project's folder and best first. What Git ignores is left out. */
  files: { input: z.object({ id: Id, query: z.string().check(z.maxLength(1000)) }), output: z.array(z.string()) },
  /** Completes the path of a folder, since a browser has no dialog that gives one. */
  folders: { input: z.object({ typed: z.string() }), output: z.array(z.string()) },
  /** Forgets a project that has no conversations. Its folder stays as it is. */
  remove: { input: byId, output: z.void() },
})

export const projectFault = defineFaults('project', {
  notFound: { en: 'There is no project "{id}".', zh: '找不到项目“{id}”。', badInput: true },
  notAFolder: { en: '{folder} is not a folder that exists.', zh: '{folder} 不是一个存在的文件夹。', badInput: true },
  gone: {
    en: "The project's folder {folder} is no longer there; put it back, or start a conversation in its new place.",
    zh: '项目文件夹 {folder} 已不存在；请将它恢复，或在它的新位置新建对话。',
  },
  notAbsolute: {
    en: 'Give the full path of the folder, not "{folder}".',
    zh: '请提供文件夹的完整路径，而不是“{folder}”。',
    badInput: true,
  },
  offLimits: {
    en: "{folder} holds Troupe's own data or your credentials, so it cannot be a project.",
    zh: '{folder} 存放着 Troupe 的数据或你的凭据，不能作为项目。',
    badInput: true,
  },
  inUse: {
    en: 'The project "{name}" still has conversations; delete them first.',
    zh: '项目“{name}”中仍有对话，请先删除这些对话。',
    badInput: true,
  },
})
