import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import manifest from '../../package.json' with { type: 'json' }

const majorOf = (version: string): number => Number(/\d+/.exec(version)?.[0])

/** Electron's binary, if a recent enough one is installed. Importing the package would download it. */
export function findElectron(buildFolder: string): string | undefined {
  try {
    const folder = path.dirname(createRequire(path.join(buildFolder, 'main.cjs')).resolve('electron/package.json'))
    const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8')
    if (majorOf(JSON.parse(read('package.json')).version) < majorOf(manifest.devDependencies.electron)) return undefined
    return fs.realpathSync(path.join(folder, 'dist', read('path.txt')))
  } catch {
    return undefined
  }
}

/** Runs the desktop app until it quits or the signal aborts. Says whether it ended well. */
export async function runDesktop(electron: string, buildFolder: string, signal: AbortSignal): Promise<boolean> {
  const { spawn } = await import('node:child_process')
  // The terminals of some editors set this, and it would make Electron a plain Node.
  const { ELECTRON_RUN_AS_NODE: _withheld, ...env } = process.env
  const child = spawn(electron, [path.join(buildFolder, 'desktop')], {
    env: { ...env, TROUPE_NODE: process.execPath },
    stdio: ['ignore', 'ignore', 'inherit'],
    signal,
  })
  // An error is followed by `close`.
  return new Promise((resolve) =>
    child.on('error', () => {}).on('close', (code) => resolve(code === 0 || signal.aborted)),
  )
}
