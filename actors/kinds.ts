import type { ActorDefinition } from '../supervisor/actor.ts'
import type { Policy } from '../supervisor/policy.ts'
import type { Services } from './services.ts'

type Kind = Partial<Policy> & { load(): Promise<{ default: ActorDefinition<Services> }> }

/** Every kind of actor, each after those that it needs, since they stop in reverse. */
export const kinds: Record<string, Kind> = {
  projects: { load: () => import('./projects/actor.ts') },
  connections: { load: () => import('./connections/actor.ts') },
  checkpoints: { load: () => import('./checkpoints/actor.ts'), thread: 'dedicated' },
  conversation: { load: () => import('./conversation/actor.ts') },
  conversations: { load: () => import('./conversation/directory-actor.ts') },
}
