import { execFile } from 'node:child_process'
import path from 'node:path'

export const checkout = path.join(import.meta.dirname, '../..')

/** Runs a program to its end, with no input. */
export function run(program: string, args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    )
    child.stdin?.end()
  })
}

/** The output of a program that has to succeed. */
export async function outputOf(...command: Parameters<typeof run>) {
  const { code, stdout, stderr } = await run(...command)
  if (code !== 0) throw new Error(`${command[0]} ${command[1].join(' ')} ended with ${code}:\n${stdout}${stderr}`)
  return stdout
}

export function eventsIn(stdout: string) {
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}
