const fs = require('node:fs')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { cacheFolder } = require('./cache-folder.cjs')
const { say } = require('./wording.cjs')

const heartbeatMs = 250
const abandonedAfterMs = 10_000

/** @typedef {(folder: string) => Promise<string>} Fill Fills an empty folder, and gives the file that is wanted. */

/**
 * The file that `fill` made, now or on an earlier run, however many processes ask at once.
 *
 * Each attempt has a numbered folder. Creating the next number is the lock, touching the folder keeps it, and a
 * `ready` file publishes it. The folder never moves, because a conda environment records its own path.
 * @param {string} name
 * @param {Fill} fill
 * @returns {Promise<string>}
 */
async function cacheOnce(name, fill) {
  const entry = path.join(cacheFolder(), name)
  fs.mkdirSync(entry, { recursive: true, mode: 0o700 })
  for (let waits = 0; ; waits++) {
    const attempts = fs.readdirSync(entry).filter((attempt) => /^\d+$/.test(attempt))
    const number = Math.max(0, ...attempts.map(Number))
    const latest = path.join(entry, String(number))
    const next = path.join(entry, String(number + 1))
    const made = published(latest)
    if (made) return made
    if (!isAlive(latest) && claim(next)) {
      for (const attempt of attempts) discard(path.join(entry, attempt))
      return publish(next, fill)
    }
    if (waits === 0) say('waiting', entry)
    await sleep(heartbeatMs)
  }
}

/** @param {string} attempt */
function published(attempt) {
  try {
    const made = path.join(attempt, fs.readFileSync(path.join(attempt, 'ready'), 'utf8'))
    return fs.statSync(made).isFile() ? made : undefined
  } catch {
    return undefined
  }
}

/** @param {string} attempt */
function isAlive(attempt) {
  const touched = fs.statSync(attempt, { throwIfNoEntry: false })?.mtimeMs ?? 0
  return Math.abs(Date.now() - touched) < abandonedAfterMs
}

/** @param {string} attempt */
function claim(attempt) {
  try {
    fs.mkdirSync(attempt)
    return true
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false
    throw error
  }
}

/**
 * @param {string} attempt
 * @param {Fill} fill
 */
async function publish(attempt, fill) {
  const files = path.join(attempt, 'files')
  const heartbeat = setInterval(() => touch(attempt, new Date()), heartbeatMs)
  try {
    fs.mkdirSync(files)
    const made = await fill(files)
    fs.writeFileSync(path.join(attempt, 'draft'), path.relative(attempt, made))
    fs.renameSync(path.join(attempt, 'draft'), path.join(attempt, 'ready'))
    return made
  } catch (error) {
    discard(files)
    touch(attempt, new Date(0))
    throw error
  } finally {
    clearInterval(heartbeat)
  }
}

/**
 * @param {string} attempt
 * @param {Date} time
 */
function touch(attempt, time) {
  try {
    fs.utimesSync(attempt, time, time)
  } catch {
    // Another process took it for abandoned and removed it, so publishing it will fail.
  }
}

/** @param {string} folder */
function discard(folder) {
  try {
    fs.rmSync(folder, { recursive: true, force: true })
  } catch {
    // The installer of a killed command may still be writing there. Nothing reads what is left.
  }
}

module.exports = { cacheOnce }
