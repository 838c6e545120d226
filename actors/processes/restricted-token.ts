import { createRequire } from 'node:module'
import { spaceFault } from '../../contracts/space.ts'
import type { Sandbox } from './sandbox.ts'

/** The runner lets a command write to the project, and to a folder of its own that it makes under `--temp`. */
export const restrictedToken: Sandbox = {
  confinement: {
    level: 'partial',
    mechanism: 'restricted-token',
    gaps: [spaceFault('readsUnconfined').toJSON(), spaceFault('codeWritable').toJSON()],
  },
  confine: ({ folder, temporary }, command) => [
    process.execPath,
    createRequire(import.meta.url).resolve('@deepseek-ai/dsh-sandbox-windows-acl/runner'),
    ...['--workspace', folder, '--temp', temporary, '--mode', 'workspace-write', '--', ...command],
  ],
}
