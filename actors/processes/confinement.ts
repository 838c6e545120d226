import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { type Confinement, spaceFault } from '../../contracts/space.ts'
import { bubblewrap } from './bubblewrap.ts'
import { commandEnvironment } from './environment.ts'
import { landlock } from './landlock.ts'
import { realPath } from './paths.ts'
import { restrictedToken } from './restricted-token.ts'
import type { Sandbox } from './sandbox.ts'
import { seatbelt } from './seatbelt.ts'
import { shellLine } from './shell-line.ts'
import { rulesFor, type Space } from './space.ts'

const sandboxesOf: Partial<Record<NodeJS.Platform, Sandbox[]>> = {
  linux: [bubblewrap, landlock],
  darwin: [seatbelt],
  win32: [restrictedToken],
}

const probeTimeoutMs = 10_000
let chosen: Promise<Sandbox | undefined> | undefined

/** The best sandbox that works on this machine. Each thread probes once. */
export function bestSandbox(): Promise<Sandbox | undefined> {
  chosen ??= firstThatWorks(sandboxesOf[process.platform] ?? [])
  return chosen
}

export async function confinement(): Promise<Confinement> {
  return (await bestSandbox())?.confinement ?? { level: 'none', gaps: [spaceFault('unconfined').toJSON()] }
}

/** Being installed is not enough: a kernel or a container may forbid the mechanism. So each runs a real command. */
export async function firstThatWorks(sandboxes: Sandbox[]): Promise<Sandbox | undefined> {
  for (const sandbox of sandboxes) {
    const works = await probe(sandbox).then(
      () => true,
      () => false,
    )
    if (works) return sandbox
  }
  return undefined
}

async function probe(sandbox: Sandbox): Promise<void> {
  // Only Windows changes the folders that it is given. Elsewhere the probe writes nothing, so a full disk cannot fail it.
  const scratch = process.platform === 'win32' ? fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-')) : undefined
  const [folder, own] = [scratch ?? realPath(os.tmpdir()), realPath(os.tmpdir())]
  const rules = rulesFor('write', [folder])
  const space: Space = { folder, confined: true, own, temporary: own, cache: own, outputs: own, rules }
  try {
    const [program, ...parameters] = await sandbox.confine(space, shellLine('exit 0'))
    await promisify(execFile)(program, parameters, { env: commandEnvironment(space), timeout: probeTimeoutMs })
  } finally {
    if (scratch) fs.rmSync(scratch, { recursive: true, force: true })
  }
}
