import { parentPort, workerData } from 'node:worker_threads'
import { threadServices } from '../../actors/thread-services.ts'
import { hostActors } from '../../supervisor/host-actors.ts'

const { kinds } = await import(workerData.cast)
hostActors(parentPort, { kinds, ...threadServices(workerData.folders) })
