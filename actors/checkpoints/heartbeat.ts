import type { Clock } from '../../supervisor/clock.ts'

/** If Troupe is killed, what a tool wrote in about this much time before cannot be told from the user's work. */
export const heartbeatMs = 100

/** Beats until the function that it returns is called. */
export function startHeartbeat(clock: Clock, beat: () => void): () => void {
  const again = (): void => {
    timer = clock.setTimeout(again, heartbeatMs)
    beat()
  }
  let timer = clock.setTimeout(again, heartbeatMs)
  return () => clock.clearTimeout(timer)
}
