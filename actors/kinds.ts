import type { ActorDefinition } from '../supervisor/actor.ts'
import type { Policy } from '../supervisor/policy.ts'
import type { Services } from './services.ts'

type Kind = Partial<Policy> & { load(): Promise<{ default: ActorDefinition<Services> }> }

/** Every kind of actor, each after those that it needs, since they stop in reverse. */
export const kinds: Record<string, Kind> = {
  changes: { load: () => import('./changes/actor.ts') },
  settings: { load: () => import('./settings/actor.ts') },
  projects: { load: () => import('./projects/actor.ts') },
  connections: { load: () => import('./connections/actor.ts') },
  artifacts: { load: () => import('./artifacts/actor.ts') },
  archive: { load: () => import('./conversation/archive/actor.ts'), thread: 'dedicated' },
  checkpoints: { load: () => import('./checkpoints/actor.ts'), thread: 'dedicated' },
  conversation: { load: () => import('./conversation/actor.ts') },
  conversations: { load: () => import('./conversation/directory-actor.ts') },
}
