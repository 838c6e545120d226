import fs from 'node:fs'
import path from 'node:path'
import type { Worker } from 'node:worker_threads'
import type { Folders } from '../../actors/thread-services.ts'
import { startWorker } from '../../supervisor/start-worker.ts'
import { ownerCardFile } from './data-folder.ts'

/** Every file of the build lies in one folder. */
export const buildFolder: string = import.meta.dirname

export const workerFile: string = path.join(buildFolder, 'worker.cjs')

let early: Worker | undefined

/** Starts the first thread before it is asked for, unless another process seems to be doing the work. */
export function startThreadEarly(home: string): void {
  if (fs.existsSync(ownerCardFile(home))) return
  early = startThread(home).on('error', () => {})
}

export function startThread(home: string): Worker {
  const ready = early?.threadId === -1 ? undefined : early
  early = undefined
  const folders: Folders = { home, installation: path.dirname(buildFolder) }
  return ready ?? startWorker(workerFile, folders)
}
