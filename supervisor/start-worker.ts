import { Worker } from 'node:worker_threads'

/** An actor that passes this crashes its own thread and no other. */
const defaultHeapMb = 1024

/** Starts a thread whose entry file calls `hostActors`. This file loads nothing else, so it can run first. */
export function startWorker(entry: string | URL, workerData: unknown, heapMb: number = defaultHeapMb): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 24 }
  // Left to itself, Node opens this process's own output before it starts the thread, which takes milliseconds.
  const worker = new Worker(entry, { workerData, resourceLimits, stdout: true, stderr: true })
  for (const output of [worker.stdout, worker.stderr]) output.on('data', (text) => process.stderr.write(text))
  return worker
}
