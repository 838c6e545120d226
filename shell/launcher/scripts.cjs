// What the npm scripts of a checkout run: `node scripts.cjs NAME ARGUMENT…`. The arguments go to the last step.
const path = require('node:path')
const { npmHere } = require('./installers.cjs')
const { isInstalled } = require('./is-installed.cjs')
const { runOnNode } = require('./run-on-node.cjs')
const { unlinkGlobalClone } = require('./unlink-global-clone.cjs')
const { fail } = require('./wording.cjs')

/** @typedef {import('./run-on-node.cjs').Step} Step */

const root = path.join(__dirname, '../..')

/** @type {(script: string, ...args: string[]) => Step} */
const step = (script, ...args) => ({ script: path.resolve(root, script), args })

const biome = 'node_modules/@biomejs/biome/bin/biome'
const vitest = 'node_modules/vitest/vitest.mjs'
const build = { ...step('node_modules/rolldown/bin/cli.mjs', '-c'), preparatory: true }

/** @type {Record<string, Step[]>} */
const scripts = {
  build: [build],
  start: [build, { ...step('shell/launcher/troupe.cjs'), options: usersSurroundings() }],
  test: [build, step(vitest, 'run', '--project', 'default')],
  'test:real': [build, step(vitest, 'run', '--project', 'real')],
  bench: [build, step('test/bench/main.ts')],
  screenshots: [build, step('test/screenshots/main.ts')],
  statecharts: [step('shell/inspector/write-statecharts.ts')],
  lint: [step(biome, 'check')],
  format: [step(biome, 'check', '--write')],
  typecheck: [step('node_modules/typescript/bin/tsc')],
}

/** The folder and PATH that the user had: npm moves to the checkout, and puts the checkout's tools first on PATH. */
function usersSurroundings() {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const lastOfNpm = folders.findIndex((folder) => path.basename(folder) === 'node-gyp-bin')
  const name = Object.keys(process.env).find((variable) => /^path$/i.test(variable)) ?? 'PATH'
  return {
    cwd: process.env.INIT_CWD,
    env: { ...process.env, [name]: folders.slice(lastOfNpm + 1).join(path.delimiter) },
  }
}

/**
 * npm itself runs on Node 24 here, since it leaves out the optional binaries that ask for a newer Node than its own.
 * @param {string} folder
 * @param {string[]} options
 */
function install(folder, ...options) {
  const npm = process.env.npm_execpath ?? ''
  if (path.basename(npm) !== 'npm-cli.js') fail('notNpm')
  // Without --ignore-scripts, `prepare` would start this file again.
  const always = ['--ignore-scripts', '--include=optional', `--prefix=${folder}`, ...npmHere]
  return { ...step(npm, 'ci', ...always, ...options), preparatory: true }
}

const [name = '', ...args] = process.argv.slice(2)
const steps = scripts[name] ?? fail('notNpm')
steps.at(-1)?.args.push(...args)
if (!isInstalled(root)) steps.unshift(install(root, '--include=dev'))
const globalFolder = unlinkGlobalClone(root)
if (globalFolder) steps.push(install(globalFolder, '--omit=dev', '--include=prod'))
runOnNode(steps)
