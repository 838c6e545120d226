import fs from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { checkpoints } from '../../contracts/checkpoint.ts'
import { temporaryFolder } from '../support/folders.ts'
import { stage } from '../support/stage.ts'

export const address = checkpoints.at('project')

/** Lets the file system's clock move on by more than one tick. */
export const nextTick = () => setTimeout(50)

/** Everything in a folder, with its mode and its contents or target. Names are given byte by byte. */
export function picture(folder) {
  const entries = {}
  const visit = (relative) => {
    const file = Buffer.concat([Buffer.from(folder), Buffer.from(relative, 'latin1')])
    const stats = fs.lstatSync(file)
    const mode = (stats.mode & 0o7777).toString(8)
    if (stats.isSymbolicLink()) entries[relative] = `link ${fs.readlinkSync(file, 'latin1')}`
    else entries[relative] = stats.isFile() ? `file ${mode} ${fs.readFileSync(file, 'latin1')}` : `folder ${mode}`
    if (stats.isDirectory()) for (const name of fs.readdirSync(file, 'latin1')) visit(`${relative}/${name}`)
  }
  visit('')
  return entries
}

/** A folder with its checkpoint actor. A turn is named for its conversation and its number, as in `a1` or `b2`. */
export async function project(files = {}, { folder = temporaryFolder(files), ...options } = {}) {
  const play = await stage(options)
  const at = (name) => path.resolve(folder, name)
  const opening = (turnId, names = undefined) => ({ folder, conversationId: turnId[0], turnId, paths: names?.map(at) })

  /** Opens a window, and returns the function that closes it. */
  async function open(turnId, names = undefined) {
    const window = await play.ask(address, 'open', opening(turnId, names))
    return () => play.ask(address, 'close', window)
  }
  async function tool(turnId, names, work) {
    const close = await open(turnId, names)
    await work()
    await close()
  }
  function write(name, content) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true })
    fs.writeFileSync(at(name), content)
  }

  return {
    ...play,
    folder,
    storeFolder: path.join(play.home, 'checkpoints', 'project'),
    at,
    opening,
    open,
    tool,
    write,
    read: (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : undefined),
    remove: (name) => fs.rmSync(at(name), { recursive: true }),
    picture: () => picture(folder),
    command: (turnId, work) => tool(turnId, undefined, work),
    writeTool: (turnId, name, content) => tool(turnId, [name], () => write(name, content)),
    undo: (conversationId = 'a') => play.ask(address, 'undo', { folder, conversationId }),
    redo: (conversationId = 'a') => play.ask(address, 'redo', { folder, conversationId }),
    abandon: (conversationId = 'a') => play.ask(address, 'abandon', { conversationId }),
    forget: (conversationId = 'a') => play.ask(address, 'forget', { conversationId }),
  }
}
