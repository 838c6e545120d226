import { connections } from '../../contracts/connection.ts'
import type { Conversation } from '../../contracts/conversation.ts'
import type { ModelAccess } from '../../contracts/model.ts'
import type { Limits } from '../../contracts/supervision.ts'
import { defaultTurnLimits } from '../../contracts/turn.ts'
import { readSetting } from '../database/settings-table.ts'
import type { Context } from '../services.ts'
import type { Audience } from './audience.ts'
import type { Store } from './store/store.ts'

/** What all the work of one conversation shares. */
export interface Parts {
  context: Context
  store: Store
  audience: Audience
  /** Tells watchers that the title, the connection, the queue or the meter has changed. */
  announceHeading(): void
  /** Sends watchers their view again, because a turn that had ended has changed. */
  announceView(): void
  /** Lets no waiting turn start. Their prompts stay in the queue. */
  holdQueue(): void
}

/** A request's own limits win over the saved ones, and those over the built-in ones. */
export function chooseLimits({ database }: Store, own?: Limits): Limits {
  return { ...defaultTurnLimits, ...readSetting(database, 'limits'), ...own }
}

/** The conversation's own connection, else the one that the caller brought, else the default. */
export async function chooseModel(
  { ask }: Context,
  { connection }: Conversation,
  brought: ModelAccess | undefined,
): Promise<ModelAccess> {
  if (connection === null && brought) return brought
  return (await ask(connections.at(), 'resolve', { name: connection ?? undefined })).access
}
