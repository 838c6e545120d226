import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
// Nearly every thread needs these, and one file loads sooner than several.
import '../../actors/conversation/actor.ts'
import '../../actors/conversation/directory-actor.ts'
import '../../actors/projects/actor.ts'
import { kinds } from '../../actors/kinds.ts'
import { threadServices } from '../../actors/thread-services.ts'
import { hostActors } from '../../supervisor/host-actors.ts'
import { saveCodeCache } from './code-cache.ts'

function host(): void {
  const { services, onClose } = threadServices(workerData)
  hostActors(parentPort as MessagePort, {
    kinds,
    services,
    onClose() {
      onClose()
      saveCodeCache()
    },
  })
}

if (workerData.chore) void import('../data/chores.ts').then(({ doChore }) => doChore(workerData))
else host()
