const fs = require('node:fs')
const path = require('node:path')

/**
 * @typedef {object} LockedPackage
 * @property {string} [version]
 * @property {boolean} [optional]
 * @property {Record<string, string>} [optionalDependencies]
 * @property {string[]} [os]
 * @property {string[]} [cpu]
 * @property {string[]} [libc]
 */

/**
 * Whether node_modules holds what the lockfile names, going by npm's own record of its last complete install.
 * @param {string} root
 */
function isInstalled(root) {
  const record = path.join(root, 'node_modules/.package-lock.json')
  if (!fs.existsSync(record)) return false
  const installed = packagesOf(record)
  const { '': project, ...locked } = packagesOf(path.join(root, 'package-lock.json'))
  const libc = process.platform === 'linux' && 'glibcVersionRuntime' in reportHeader() ? 'glibc' : 'musl'
  return Object.entries(locked).every(([place, wanted]) => {
    if (installed[place]) return installed[place].version === wanted.version
    const direct = project?.optionalDependencies?.[place.replace('node_modules/', '')]
    const forThisSystem =
      wanted.os?.includes(process.platform) &&
      wanted.cpu?.includes(process.arch) &&
      (wanted.libc?.includes(libc) ?? true)
    return wanted.optional && !direct && !forThisSystem
  })
}

/**
 * @param {string} lockfile
 * @returns {Record<string, LockedPackage>}
 */
function packagesOf(lockfile) {
  return JSON.parse(fs.readFileSync(lockfile, 'utf8')).packages
}

function reportHeader() {
  return /** @type {{ header: object }} */ (process.report.getReport()).header
}

module.exports = { isInstalled }
