const { execFile } = require('node:child_process')
const path = require('node:path')
const { promisify } = require('node:util')
const { cacheOnce } = require('./cache-once.cjs')
const { findCondaClient, installFromConda, installNodeFromNpm } = require('./installers.cjs')
const { say } = require('./wording.cjs')

const major = 24

/** The path of a Node that Troupe runs on: this one if it will do, or else a copy of its own. */
async function findNode() {
  if (parseInt(process.versions.node, 10) >= major) return process.execPath
  return cacheOnce(`node-${major}-${process.platform}-${process.arch}`, getNode)
}

/** @param {string} folder */
async function getNode(folder) {
  const client = findCondaClient()
  if (client) {
    say('getting', process.version, 'conda-forge')
    try {
      return await workingNodeIn(await installFromConda(client, [`nodejs=${major}`], folder))
    } catch (error) {
      say('sourceFailed', /** @type {Error} */ (error).message)
    }
  }
  say('getting', process.version, 'npm')
  return workingNodeIn(await installNodeFromNpm(major, folder))
}

/**
 * An installer can succeed with a program that does not start here, such as one built for another C library.
 * @param {string} folder
 */
async function workingNodeIn(folder) {
  const node = path.join(folder, process.platform === 'win32' ? 'node.exe' : 'node')
  await promisify(execFile)(node, ['--version'])
  return node
}

module.exports = { findNode }
