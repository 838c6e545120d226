/** How the actors of one kind are placed and looked after. */
export interface Policy {
  /** A `dedicated` thread is shared only with the same kind: for work that computes or blocks. */
  thread: 'shared' | 'dedicated'
  /**
   * `permanent` never sleeps, and is restarted however it ends. `transient` is restarted after a crash. `temporary`
   * is not restarted, though a later message wakes a new one.
   */
  restart: 'permanent' | 'transient' | 'temporary'
  /** The wait before a restart doubles with each one in the period. */
  backoff: { firstMs: number; longestMs: number }
  /** One crash more than this in the period parks the actor as failed. */
  intensity: { restarts: number; periodMs: number }
  /** How many messages may be unanswered at once. */
  mailbox: number
  /** How long it rests before it is put to sleep. */
  idleMs: number
}

export const defaultPolicy: Policy = {
  thread: 'shared',
  restart: 'transient',
  backoff: { firstMs: 10, longestMs: 5000 },
  intensity: { restarts: 5, periodMs: 60_000 },
  mailbox: 1000,
  idleMs: 60_000,
}

/** What follows a crash, given how many crashes the period has seen, this one included. */
export function afterCrash(policy: Policy, crashes: number): 'forget' | 'park' | { restartInMs: number } {
  if (policy.restart === 'temporary') return 'forget'
  if (crashes > policy.intensity.restarts) return 'park'
  return { restartInMs: Math.min(policy.backoff.firstMs * 2 ** (crashes - 1), policy.backoff.longestMs) }
}
