import type { ActorContext } from '../supervisor/actor.ts'
import type { Database } from './database/database.ts'

/** What each thread offers the actors on it. */
export interface Services {
  /** The data folder: an absolute path with no links in it. */
  home: string
  /** The folder that Troupe's own code is installed in. */
  installation: string
  /** This thread's connection, which refuses writes once the signal aborts. Pass the actor's own. */
  database(signal: AbortSignal): Database
}

export type Context = ActorContext<Services>
