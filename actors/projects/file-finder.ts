import path from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { rgPath } from '@vscode/ripgrep'
import type { Project } from '../../contracts/project.ts'
import { commandEnvironment } from '../processes/environment.ts'
import { runProcess } from '../processes/run-process.ts'
import { rightTo, type Space, spaceOf } from '../processes/space.ts'
import type { Context } from '../services.ts'
import { bestMatches } from './best-matches.ts'

/** One listing serves the keystrokes of one mention. */
const keptMs = 3000
const mostFiles = 200_000
const longestListingMs = 5000

/** Finds a project's files by a part of their path. Another process walks the folder. */
export class FileFinder {
  readonly #context: Context
  #latest: { folder: string; at: number; files: Promise<string[]> } | undefined

  constructor(context: Context) {
    this.#context = context
  }

  async find(project: Project, query: string): Promise<string[]> {
    const { services, clock } = this.#context
    const { folder } = project
    const space = spaceOf({ project, ...services })
    if (this.#latest?.folder !== folder || clock.now() - this.#latest.at > keptMs) {
      this.#latest = { folder, at: clock.now(), files: this.#list(space) }
    }
    return bestMatches(await this.#latest.files, query, (file) => rightTo(space, path.join(folder, file)) !== 'hidden')
  }

  async #list(space: Space): Promise<string[]> {
    const scope = this.#context.openScope({ limits: { timeMs: longestListingMs } })
    const decoder = new StringDecoder()
    const files: string[] = []
    let unended = ''
    await runProcess(scope, {
      line: [
        rgPath,
        ...['--files', '--null', '--hidden', '--glob=!.git', '--path-separator=/'],
        ...['--no-config', '--no-messages', '--no-ignore-messages', '--no-ignore-dot', '--no-require-git'],
      ],
      folder: space.folder,
      environment: commandEnvironment(space),
      onOutput(bytes) {
        if (files.length >= mostFiles) return
        const names = (unended + decoder.write(bytes)).split('\0')
        unended = names.pop() ?? ''
        if (files.push(...names) >= mostFiles) scope.cancel('cancelled')
      },
    })
    return files
  }
}
