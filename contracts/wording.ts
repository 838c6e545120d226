import { archiveFault } from './archive.ts'
import { artifactFault } from './artifact.ts'
import { checkpointFault } from './checkpoint.ts'
import { commandLineFault } from './command-line.ts'
import { connectionFault } from './connection.ts'
import { conversationFault } from './conversation.ts'
import { dataFault } from './data.ts'
import { type FaultData, fill, generalFault, type Locale, type Wording } from './fault.ts'
import { inspectorFault } from './inspector.ts'
import { modelFault } from './model-faults.ts'
import { projectFault } from './project.ts'
import { spaceFault } from './space.ts'
import { storageFault } from './storage.ts'
import { budgetFault, stopFault, supervisorFault } from './supervision.ts'
import { ownerFault, serverFault } from './system.ts'
import { toolFault } from './tool-faults.ts'

export const faultFamilies: { family: string; wordings: Record<string, Wording> }[] = [
  archiveFault,
  artifactFault,
  budgetFault,
  checkpointFault,
  commandLineFault,
  connectionFault,
  conversationFault,
  dataFault,
  generalFault,
  inspectorFault,
  modelFault,
  ownerFault,
  projectFault,
  serverFault,
  spaceFault,
  stopFault,
  storageFault,
  supervisorFault,
  toolFault,
]

/** A fault's sentence in the user's language. One that this release does not know keeps the words it came with. */
export function wordFault({ code, details, message }: FaultData, locale: Locale): string {
  const [family, name = ''] = code.split('.')
  const wording = faultFamilies.find((candidate) => candidate.family === family)?.wordings[name]
  return wording ? fill(wording[locale], details) : message
}
