const { spawn } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')

const windows = process.platform === 'win32'

/** Overrides what an npm further up, such as `npm install --global` or `npm pack --dry-run`, left in the environment. */
const npmHere = ['--global=false', '--location=project', '--dry-run=false', '--no-audit', '--no-fund']

/** The name of the first conda client on PATH, if there is one. */
function findCondaClient() {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(path.isAbsolute)
  const endings = windows ? ['.exe', '.bat'] : ['']
  return ['micromamba', 'mamba', 'conda'].find((client) =>
    folders.some((folder) => endings.some((ending) => fs.existsSync(path.join(folder, client + ending)))),
  )
}

/**
 * Installs packages from conda-forge alone, and gives the folder of their programs.
 * @param {string} client
 * @param {string[]} packages
 * @param {string} folder
 */
async function installFromConda(client, packages, folder) {
  const options = '--yes --quiet --prefix ./conda --override-channels --channel conda-forge'
  await runInstaller(`${client} create ${options} ${packages.map((name) => `"${name}"`).join(' ')}`, folder)
  return path.join(folder, 'conda', windows ? '' : 'bin')
}

/**
 * Installs npm's `node` package, and gives the folder of its program.
 * @param {number} major
 * @param {string} folder
 */
async function installNodeFromNpm(major, folder) {
  const manifest = { private: true, dependencies: { node: String(major) }, allowScripts: { node: true } }
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest))
  await runInstaller(`npm install --loglevel=error ${npmHere.join(' ')}`, folder)
  return path.join(folder, 'node_modules/node/bin')
}

/**
 * Only a shell can start `npm.cmd` or `conda.bat`, so a command holds fixed words and never a path.
 * It leaves stdin and stdout alone: they belong to the user's command.
 * @param {string} command
 * @param {string} cwd
 * @returns {Promise<void>}
 */
function runInstaller(command, cwd) {
  return new Promise((resolve, reject) => {
    spawn(command, { cwd, shell: true, stdio: ['ignore', 2, 2] })
      .on('error', reject)
      .on('exit', (code, signal) => {
        if (code === 0) resolve()
        else reject(new Error(`${command.split(' ')[0]} ended with ${signal ?? `exit code ${code}`}`))
      })
  })
}

module.exports = { findCondaClient, installFromConda, installNodeFromNpm, npmHere }
