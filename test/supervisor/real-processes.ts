import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { onTestFinished } from 'vitest'

/** Asks the system, not the supervisor's own table. A zombie is dead. */
export function isAlive(pid) {
  if (process.platform !== 'linux') return /^[^Z]/.test(spawnSync('ps', ['-o', 'state=', '-p', pid]).stdout.toString())
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

/** Starts `alone-program.ts`, and waits until it owns its processes. */
export async function startProgram(processFolder, then) {
  const program = path.join(import.meta.dirname, 'alone-program.ts')
  const child = spawn(process.execPath, [program, processFolder, then], { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const exited = once(child, 'exit')
  const [line] = await once(child.stdout, 'data')
  return { child, exited, pids: JSON.parse(line) }
}
