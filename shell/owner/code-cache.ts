import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { Script } from 'node:vm'

const buildFolder = import.meta.dirname
const scripts = new Map<string, Script>()
let outdatedFolder: string | undefined

/**
 * Loads the rest of the build through V8's code cache. Node's own cache is written before a file runs, and so lacks
 * every function that is compiled when it is first called; this one is written afterwards. A file's name holds a hash
 * of its content, so an entry is never stale.
 */
export function useCodeCache(folder: string): void {
  const { extensions } = createRequire(import.meta.url)
  const loadAsUsual = extensions['.js']
  extensions['.cjs'] = (module, file) => {
    if (path.dirname(file) !== buildFolder) return loadAsUsual(module, file)
    const name = path.basename(file)
    const entry = path.join(folder, name)
    const cachedData = fs.existsSync(entry) ? fs.readFileSync(entry) : undefined
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(file, 'utf8')}\n})`
    const script = new Script(source, { filename: file, cachedData })
    if (!cachedData || script.cachedDataRejected) outdatedFolder = folder
    scripts.set(name, script)
    script.runInThisContext()(module.exports, module.require.bind(module), module, file, buildFolder)
  }
}

/** A thread that needed a new file has done something new, so all that it has compiled is saved again. */
export function saveCodeCache(): void {
  const folder = outdatedFolder
  if (folder === undefined) return
  try {
    fs.mkdirSync(folder, { recursive: true })
    for (const name of fs.readdirSync(folder)) {
      if (!fs.existsSync(path.join(buildFolder, name))) fs.rmSync(path.join(folder, name), { force: true })
    }
    for (const [name, script] of scripts) {
      // V8 trusts what it is given, so an entry must be whole even after a power cut.
      const partial = path.join(folder, `${Math.random()}.partial`)
      fs.writeFileSync(partial, script.createCachedData(), { flush: true })
      fs.renameSync(partial, path.join(folder, name))
    }
  } catch {
    // The disk is full, or another thread is saving too. The next start is only slower.
  }
}
