const fs = require('node:fs')
const path = require('node:path')

/**
 * Mends `npm install --global` from a Git URL. npm prepares its temporary clone with a second npm, which inherits
 * `--global` and so replaces the package's new folder, dependencies and all, with a link to that clone. The install
 * would report success and leave a dead link. This puts a folder back, for the first npm to unpack into.
 * @param {string} clone
 * @returns {string | undefined} The folder, which needs its dependencies again; nothing in any other install.
 */
function unlinkGlobalClone(clone) {
  const { _PACOTE_NO_PREPARE_: preparingClone, npm_config_global_prefix: prefix } = process.env
  if (!preparingClone || !prefix) return undefined
  const folder = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/troupe')
  if (!fs.existsSync(folder) || fs.realpathSync(folder) !== clone) return undefined
  fs.unlinkSync(folder)
  fs.mkdirSync(folder)
  for (const file of ['package.json', 'package-lock.json'])
    fs.copyFileSync(path.join(clone, file), path.join(folder, file))
  return folder
}

module.exports = { unlinkGlobalClone }
