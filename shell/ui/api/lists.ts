import { type Signal, signal } from '@preact/signals'
import type { Connection } from '../../../contracts/connection.ts'
import type { Conversation } from '../../../contracts/conversation.ts'
import type { Project } from '../../../contracts/project.ts'
import type { Settings } from '../../../contracts/settings.ts'
import type { Status } from '../../../contracts/system.ts'
import { call } from './call.ts'
import { Resource } from './resource.ts'
import { onChange } from './topics.ts'

/** How many conversations the sidebar asks for. */
export const listLength: Signal<number> = signal(200)

export const status: Resource<Status> = new Resource(() => call('status', {}))
export const connections: Resource<Connection[]> = new Resource(() => call('connection.list', {}))
export const projects: Resource<Project[]> = new Resource(() => call('project.list', {}))
export const conversations: Resource<Conversation[]> = new Resource(() =>
  call('conversation.list', { limit: listLength.peek() }),
)
export const settings: Resource<Settings> = new Resource(() => call('settings.get', {}))

export async function refreshLists(): Promise<void> {
  await Promise.all([status, connections, projects, conversations].map((list) => list.refresh()))
}

onChange('connections', status.refresh)
onChange('connections', connections.refresh)
onChange('projects', projects.refresh)
onChange('conversations', conversations.refresh)
onChange('settings', settings.refresh)
