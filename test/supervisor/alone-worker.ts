import { parentPort } from 'node:worker_threads'
import { hostActors } from '../../supervisor/host-actors.ts'
import { kinds } from './cast.ts'

hostActors(parentPort, { kinds, services: {} })
