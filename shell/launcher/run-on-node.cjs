const { spawn } = require('node:child_process')
const { constants } = require('node:os')
const { findNode } = require('./find-node.cjs')
const { fail } = require('./wording.cjs')

/** @type {NodeJS.Signals[]} */
const relayedSignals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK']

/**
 * @typedef {object} Step
 * @property {string} script
 * @property {string[]} args
 * @property {Pick<import('node:child_process').SpawnOptions, 'cwd' | 'env'>} [options]
 * @property {boolean} [preparatory] Keeps off stdin and stdout, which belong to a later step.
 */

/**
 * Runs scripts in turn on Node 24 or later. This process ends as the first one that fails, or the last one, did.
 * @param {Step[]} steps
 */
async function runOnNode(steps) {
  const node = await findNode().catch((error) => fail('noNode', error.message.replace(/\s+/g, ' ').trim()))
  for (const step of steps) {
    const { code, signal } = await run(node, step).catch((error) => fail('cannotStart', node, error.message))
    if (signal) {
      process.kill(process.pid, signal)
      process.exit(128 + constants.signals[signal])
    }
    if (code !== 0) process.exit(code)
  }
}

/**
 * The child stays in this process group, so that the terminal and job control treat the two as one program.
 * @param {string} node
 * @param {Step} step
 * @returns {Promise<{ code: number | null, signal: NodeJS.Signals | null }>}
 */
function run(node, { script, args, options, preparatory }) {
  return new Promise((resolve, reject) => {
    const child = spawn(node, [require.resolve('./tether.cjs'), script, ...args], {
      ...options,
      stdio: preparatory ? ['ignore', 2, 2, 'ipc'] : [0, 1, 2, 'ipc'],
    })
    /** @type {NodeJS.Signals | null} */
    let received = null
    /** @param {NodeJS.Signals} signal */
    const relay = (signal) => {
      received = signal
      // On Windows the console has told the child too. With a callback, a child that has just ended is no error.
      if (process.platform !== 'win32') child.send({ signal, receivedAt: Date.now() }, () => {})
    }
    for (const signal of relayedSignals) process.on(signal, relay)
    child.on('error', reject).on('exit', (code, signal) => {
      for (const relayed of relayedSignals) process.off(relayed, relay)
      // A preparatory step that outlives Ctrl-C must not lead on to the next.
      resolve({ code, signal: signal ?? (preparatory ? received : null) })
    })
  })
}

module.exports = { runOnNode }
