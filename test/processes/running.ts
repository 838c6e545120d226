import { execFileSync } from 'node:child_process'

/** A command that lasts, and that no other process has in its command line. */
export function longSleep() {
  const command = `sleep 60.${process.pid}${Math.floor(Math.random() * 1e6)}`
  const lines = () => execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n')
  return {
    command,
    started: () => lines().some((line) => line.trim() === command),
    /** Whether the sleep, and every shell and sandbox around it, has ended. */
    gone: () => !lines().some((line) => line.includes(command)),
  }
}
