import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { kinds } from '../../actors/kinds.ts'
import { prepareStorage } from '../../actors/prepare-storage.ts'
import { checkpoints } from '../../contracts/checkpoint.ts'
import { startWorker } from '../../supervisor/start-worker.ts'
import { Supervisor } from '../../supervisor/supervisor.ts'
import { median } from './measure.ts'

const address = checkpoints.at('bench')

/** Source files of 2 kB, twenty to a folder, under a hundred ignore rules. */
function writeProject(folder, files) {
  for (let index = 0; index < files; index++) {
    const parent = path.join(folder, `package-${Math.floor(index / 1000)}`, `module-${Math.floor(index / 20)}`)
    if (index % 20 === 0) fs.mkdirSync(parent, { recursive: true })
    fs.writeFileSync(path.join(parent, `file-${index}.ts`), `export const value = ${index}\n`.padEnd(2000, '/'))
  }
  const rules = Array.from({ length: 50 }, (_, index) => `*.output${index}\nbuild-${index}/\n`)
  fs.writeFileSync(path.join(folder, '.gitignore'), rules.join(''))
}

/** Packed, as a repository is after a clone. */
function commit(cwd) {
  const settings = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0']
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'All'], ['gc']])
    execFileSync('git', [...settings, ...step], { cwd, stdio: 'ignore' })
}

/** Times `open` and `close` round a command that edits one file, so many times, on a thread that starts empty. */
async function timeCommands(home, folder, count) {
  const workerData = { cast: import.meta.resolve('../../actors/kinds.ts'), folders: { home, installation: home } }
  const supervisor = new Supervisor({
    kinds,
    processFolder: path.join(home, 'processes'),
    startThread: () => startWorker(new URL('../support/stage-worker.ts', import.meta.url), workerData),
  })
  try {
    // Starting a thread from source is mostly stripping types, which the built product does not do.
    await supervisor.ask(address, 'abandon', { conversationId: 'bench' })
    const times = []
    while (times.length < count) {
      const start = performance.now()
      const window = await supervisor.ask(address, 'open', { folder, conversationId: 'bench', turnId: `${Date.now()}` })
      const opened = performance.now()
      fs.appendFileSync(path.join(folder, 'package-0', 'module-0', 'file-0.ts'), '/')
      await supervisor.ask(address, 'close', window)
      times.push({ open: opened - start, close: performance.now() - opened })
    }
    return times
  } finally {
    await supervisor.shutdown()
  }
}

/** A whole project's first checkpoint, and the medians of later ones, of a new thread's first, and of `close`. */
export async function measureCheckpoint(
  files = 20_000,
  committed = false,
): Promise<{ firstMs: number; laterMs: number; coldMs: number; closeMs: number }> {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-bench-')))
  const [home, folder] = [path.join(scratch, 'home'), path.join(scratch, 'project')]
  try {
    fs.mkdirSync(home)
    prepareStorage(home).close()
    writeProject(folder, files)
    if (committed) commit(folder)
    await setTimeout(50)
    const [first, ...later] = await timeCommands(home, folder, 6)
    const cold = []
    while (cold.length < 3) cold.push(...(await timeCommands(home, folder, 1)))
    return {
      firstMs: first.open,
      laterMs: median(later.map(({ open }) => open)),
      coldMs: median(cold.map(({ open }) => open)),
      closeMs: median(later.map(({ close }) => close)),
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true })
  }
}
