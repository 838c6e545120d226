import fs from 'node:fs'
import path from 'node:path'
import { temporaryFolder } from '../support/folders.ts'
import { product } from '../support/product.ts'
import { call, hang, say, scriptedModel } from '../support/scripted-model.ts'

/** A running app. Its model writes a file for the prompt "write", never ends for "hang", and else says "done". */
export async function used() {
  const replies = { write: call('write', { path: 'note.txt', content: 'new' }), hang: [say('began'), hang()] }
  const model = await scriptedModel(({ body }) => replies[body.messages.at(-1).content] ?? say('done'))
  const troupe = product({ model, files: { 'note.txt': 'old' } })
  const server = await troupe.serve()
  const inHome = (name) => path.join(troupe.home, name)
  return {
    ...troupe,
    model,
    server,
    inHome,
    file: path.join(temporaryFolder(), 'my backup.tar.gz'),
    turn: async (prompt, where = { cwd: troupe.cwd }) => (await server.call('run', { prompt, ...where }))[0],
    conversationIds: async () => (await server.call('conversation.list')).map(({ id }) => id),
    put(name, content) {
      fs.mkdirSync(path.dirname(inHome(name)), { recursive: true })
      fs.writeFileSync(inHome(name), content)
    },
    read: (name) => fs.readFileSync(inHome(name), 'utf8'),
  }
}

/** Each file under a folder, with its content. */
export function filesIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = files.map(({ parentPath, name }) => path.join(parentPath, name))
  return Object.fromEntries(paths.map((file) => [path.relative(folder, file), fs.readFileSync(file, 'latin1')]))
}
