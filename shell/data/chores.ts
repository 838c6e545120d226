import { type MessagePort, parentPort } from 'node:worker_threads'
import { asStorageFault } from '../../actors/database/storage-fault.ts'
import { toFault } from '../../contracts/fault.ts'
import { stopFault } from '../../contracts/supervision.ts'
import { backUp } from './back-up.ts'
import type { ChoreMessage } from './chore.ts'
import { clear } from './clear.ts'
import { stageRestore } from './stage-restore.ts'

const chores = { backUp, stageRestore, clear }
export type Chores = typeof chores

/** The whole life of a thread that `onOwnThread` has started. */
export async function doChore({ chore, ...input }: { chore: keyof Chores; home: string }): Promise<void> {
  const port = parentPort as MessagePort
  const send = (message: ChoreMessage): void => port.postMessage(message)
  const stop = new AbortController()
  port.once('message', () => stop.abort())
  let percent = -1
  function report(fraction: number): void {
    const reached = Math.min(100, Math.floor(fraction * 100))
    if (!(reached > percent)) return
    percent = reached
    send({ type: 'progress', fraction: percent / 100 })
  }
  try {
    send({ type: 'result', result: await chores[chore](input as never, { signal: stop.signal, report }) })
  } catch (error) {
    const fault = stop.signal.aborted ? stopFault('cancelled') : toFault(asStorageFault(error, input.home))
    send({ type: 'fault', fault: fault.toJSON() })
  }
}
