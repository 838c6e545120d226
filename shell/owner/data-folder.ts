import fs from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'

export function wantedDataFolder(): string {
  return path.resolve(process.env.TROUPE_HOME || envPaths('troupe', { suffix: '' }).data)
}

let made: string | undefined

/** The data folder, made if need be, as a path with no links in it. */
export function dataFolder(): string {
  if (made === undefined) {
    fs.mkdirSync(wantedDataFolder(), { recursive: true, mode: 0o700 })
    made = fs.realpathSync.native(wantedDataFolder())
  }
  return made
}

/** It is in the data folder because it holds code that runs unconfined, and commands cannot write there. */
export const compileCacheFolder = (home: string, thread: 'main' | 'worker'): string => path.join(home, 'cache', thread)

export const ownerCardFile = (home: string): string => path.join(home, 'owner.json')
