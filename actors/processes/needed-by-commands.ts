import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { realPath } from './paths.ts'

/** Links that systems keep in /run, and that programs find by these very names. */
const systemPaths = ['/run/current-system', '/run/opengl-driver', '/run/media']

/** What stays readable in a folder that a sandbox withholds: programs, the home folder, name resolution and drives. */
export function neededByCommands(program: string): string[] {
  const toolchains = [...(process.env.PATH ?? '').split(':'), path.dirname(process.execPath)].flatMap((folder) =>
    path.basename(folder) === 'bin' ? [folder, path.dirname(folder)] : [folder],
  )
  const exists = (file: string): boolean => path.isAbsolute(file) && fs.existsSync(file)
  const needed = [program, ...toolchains, os.homedir(), '/etc/resolv.conf'].filter(exists).map((file) => realPath(file))
  return [...new Set([...needed, ...systemPaths.filter(exists)])]
}
