import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { kinds } from '../../actors/kinds.ts'
import { threadServices } from '../../actors/thread-services.ts'
import { hostActors } from '../../supervisor/host-actors.ts'

hostActors(parentPort as MessagePort, { kinds, ...threadServices(workerData) })
