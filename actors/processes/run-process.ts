import { type ChildProcess, spawn } from 'node:child_process'
import type { Duplex } from 'node:stream'
import { messageOf } from '../../contracts/fault.ts'
import { newId } from '../../contracts/id.ts'
import { spaceFault } from '../../contracts/space.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'
import type { CommandLine } from './sandbox.ts'

export interface ProcessRequest {
  line: CommandLine
  folder: string
  environment: NodeJS.ProcessEnv
  /** Takes stdout and stderr, in the order that they were written. */
  onOutput(bytes: Buffer): void
}

/** An exit code, or the signal that ended it; `stopped` if its scope was cancelled or out of time. */
export type Ending = number | NodeJS.Signals | 'stopped'

/**
 * Descriptor 3 is a lifeline to this thread. The command starts once a line arrives on it, and a watcher kills the
 * group when it closes, as it does if the thread or Troupe dies. `cat` gives the command a real pipe, without which
 * /dev/stdout cannot be opened. The exit code follows the output in that pipe, so we know that we have all of it even
 * while a background child holds the pipe open.
 */
const prologue = `
read -r trailer <&3 || exit
{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 &
{ "$@" 2>&1; printf '\\000%s%03d' "$trailer" $?; } 3<&- | command -p cat 3<&-`

const codeDigits = 3

/** Runs a process tree in this scope, and closes the scope: when it returns, the whole tree is gone. */
export async function runProcess(scope: Scope, request: ProcessRequest): Promise<Ending> {
  const id = newId()
  let lifeline: Duplex | undefined
  let child: ChildProcess | undefined
  try {
    await scope.opened
    child = start(request, { [`TROUPE_PROCESS_${id}`]: '1' })
    const ended = endingOf(child, `exit-${id}`, request.onOutput)
    const pid = await started(child)
    lifeline = child.stdio[3] as Duplex | undefined
    lifeline?.on('error', () => {})
    await scope.own({ pid, marker: `TROUPE_PROCESS_${id}=1` })
    lifeline?.write(`exit-${id}\n`)
    const ending = await Promise.race([ended, whenAborted(scope.signal).then((): Ending => 'stopped')])
    // After a cancel the root gives the tree a moment to clean up. Otherwise what is left is killed at once.
    if (scope.signal.aborted) return 'stopped'
    lifeline?.destroy()
    return ending
  } finally {
    await scope.close()
    for (const stream of child?.stdio ?? []) stream?.destroy()
  }
}

function start({ line, folder, environment }: ProcessRequest, marker: NodeJS.ProcessEnv): ChildProcess {
  const options = { cwd: folder, env: { ...environment, ...marker } }
  try {
    return process.platform === 'win32'
      ? spawn(line[0], line.slice(1), { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
      : spawn('/bin/sh', ['-c', prologue, 'troupe', ...line], {
          ...options,
          detached: true,
          stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
        })
  } catch (error) {
    throw spaceFault('cannotStart', { reason: messageOf(error) })
  }
}

function started(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    child.on('error', ({ message }) => reject(spaceFault('cannotStart', { reason: message })))
    if (child.pid !== undefined) resolve(child.pid)
  })
}

function endingOf(child: ChildProcess, trailer: string, onOutput: (bytes: Buffer) => void): Promise<Ending> {
  const mark = Buffer.from(`\0${trailer}`)
  const trailerBytes = mark.length + codeDigits
  return new Promise((resolve) => {
    let held: Buffer = Buffer.alloc(0)
    const take = (chunk: Buffer): void => {
      const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk
      const found = bytes.indexOf(mark)
      // A NUL near the end may be the start of a trailer that the next chunk completes.
      const cut = found >= 0 ? found : bytes.indexOf(0, Math.max(0, bytes.length - trailerBytes))
      held = bytes.subarray(cut < 0 ? bytes.length : cut)
      onOutput(bytes.subarray(0, bytes.length - held.length))
      if (found < 0 || held.length < trailerBytes) return
      child.stdout?.off('data', take)
      resolve(Number(held.toString('latin1', mark.length, trailerBytes)))
    }
    child.stdout?.on('data', take)
    child.stderr?.on('data', onOutput)
    // There is no trailer on Windows, or when the command killed its own group; then the last output gets a moment.
    child.on('exit', (code, signal) => {
      const finish = (): void => resolve(signal ?? code ?? 1)
      if (child.stdout?.readableEnded) finish()
      child.stdout?.on('end', finish)
      setTimeout(finish, 500).unref()
    })
  })
}
