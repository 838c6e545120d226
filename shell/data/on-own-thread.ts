import type { AskOptions } from '../../contracts/actor.ts'
import type { Progress } from '../../contracts/data.ts'
import { Fault } from '../../contracts/fault.ts'
import { startWorker } from '../../supervisor/start-worker.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'
import { workerFile } from '../owner/threads.ts'
import type { ChoreMessage } from './chore.ts'
import type { Chores } from './chores.ts'

/**
 * A chore is not an actor: it has to run when there is no supervisor, and one SQLite call of its may outlast the
 * watchdog's patience.
 */
export function onOwnThread<Name extends keyof Chores>(
  chore: Name,
  input: Parameters<Chores[Name]>[0],
  { onEvents, signal }: AskOptions<Progress> = {},
): Promise<Awaited<ReturnType<Chores[Name]>>> {
  const thread = startWorker(workerFile, { chore, ...input })
  if (signal) void whenAborted(signal).then(() => thread.postMessage('stop'))
  return new Promise<never>((resolve, reject) => {
    thread.on('error', reject).on('message', (message: ChoreMessage) => {
      if (message.type === 'progress') void onEvents?.([message])
      else if (message.type === 'result') resolve(message.result as never)
      else reject(new Fault(message.fault))
    })
  }).finally(() => thread.terminate())
}
