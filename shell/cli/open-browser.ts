import { spawn } from 'node:child_process'

const openers: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
}

/** Says whether the system's opener, or the program that `BROWSER` names, could be started. */
export function openBrowser(address: string): Promise<boolean> {
  const { BROWSER, TROUPE_API_KEY: _withheld, ...env } = process.env
  const [program = 'xdg-open', ...args] = BROWSER ? [BROWSER] : (openers[process.platform] ?? [])
  const child = spawn(program, [...args, address], { env, stdio: 'ignore', detached: true })
  child.unref()
  return new Promise((resolve) => child.on('spawn', () => resolve(true)).on('error', () => resolve(false)))
}
