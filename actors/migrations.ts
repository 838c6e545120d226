import { createArtifacts } from './artifacts/schema.ts'
import { createRevisions } from './changes/schema.ts'
import { createCheckpoints } from './checkpoints/schema.ts'
import { createConnections } from './connections/schema.ts'
import { createConversations } from './conversation/store/schema.ts'
import { createProjects } from './projects/schema.ts'
import { createSettings } from './settings/schema.ts'

/** The main database's version is the length of this list. Once released, an entry is never changed or moved. */
export const migrations: readonly string[] = [
  createProjects,
  createConnections,
  createConversations,
  createCheckpoints,
  createSettings,
  createArtifacts,
  createRevisions,
]
