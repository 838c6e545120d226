import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { runTool } from '../../actors/tools/run-tool.ts'
import { newId } from '../../contracts/id.ts'
import { temporaryFolder } from '../support/folders.ts'
import { stage } from '../support/stage.ts'
import { caller, contexts } from './tool-cast.ts'

export const cast = new URL('tool-cast.ts', import.meta.url)

/** Sets an environment variable until the test ends. */
export function setVariable(name, value) {
  vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** A project, a data folder and a user's home, with tools that run in a real turn's scope on a virtual clock. */
export async function workbench(files = {}, options = {}) {
  const { folder = temporaryFolder(files), user = temporaryFolder(), home, limits, settings, ...overrides } = options
  setVariable('HOME', user)
  const scene = await stage({ cast, home })
  const id = newId()
  await scene.ask(caller.at(id), 'wake', {})
  const scope = contexts.get(id).openScope({ limits })
  onTestFinished(() => scope.close())

  const [checkpoints, progress] = [[], []]
  const host = {
    project: { id: 'p1', name: 'Test', folder, access: 'project', privateNetwork: false, ...settings },
    home: scene.home,
    installation: path.resolve(import.meta.dirname, '../..'),
    scope,
    checkpointed(paths, work) {
      checkpoints.push(paths)
      return work()
    },
    progress: (text) => void progress.push(text),
    ...overrides,
  }
  const call = (name, input = {}) =>
    runTool({ id: 'call', name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }, host)
  const at = (name) => path.join(folder, name)
  return {
    ...{ folder, user, home: scene.home, host, scope, checkpoints, progress, call, at, advance: scene.advance },
    shell: (command, rest = {}) => call('shell', { command, ...rest }),
    bytes: (name) => fs.readFileSync(at(name)),
    text: (name) => fs.readFileSync(at(name), 'utf8'),
  }
}

export const failure = (words) => ({ status: 'failed', text: expect.stringContaining(words) })
