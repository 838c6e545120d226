import fs from 'node:fs'
import path from 'node:path'

/** Scratch room for a backup or a restore, on the same disk as the data. */
export const workFolder = (home: string): string => path.join(home, '.troupe-work')

/** Where a backup is unpacked and checked. */
export const stagedFolder = (home: string): string => path.join(workFolder(home), 'data')

export const setAsideFolder = (home: string): string => path.join(home, 'troupe-set-aside')

/** The work folder, from the moment that a restore is decided. */
const swapFolder = (home: string): string => path.join(home, '.troupe-swap')

interface Plan {
  /** A folder's name, in the set-aside folder. */
  aside: string
  /** Paths in the data folder. */
  replaced: string[]
}

/** Sets the `replaced` paths aside, and moves what is staged into the data folder. Returns where they went. */
export function swapIn(home: string, replaced: string[]): string {
  const plan: Plan = { aside: new Date().toISOString().replaceAll(':', '-'), replaced }
  fs.writeFileSync(path.join(workFolder(home), 'plan.json'), JSON.stringify(plan), { flush: true })
  fs.renameSync(workFolder(home), swapFolder(home))
  finishSwap(home)
  return path.join(setAsideFolder(home), plan.aside)
}

/** Each step is one rename, and the folders show which are done. So the next owner ends a swap that was killed. */
export function finishSwap(home: string): void {
  const swap = swapFolder(home)
  if (!fs.existsSync(swap)) return
  const [waiting, arriving] = [path.join(swap, 'data'), path.join(swap, 'arriving')]
  if (fs.existsSync(waiting)) {
    setAside(home, JSON.parse(fs.readFileSync(path.join(swap, 'plan.json'), 'utf8')))
    fs.renameSync(waiting, arriving)
  }
  if (fs.existsSync(arriving)) move(fs.readdirSync(arriving), arriving, home)
  fs.rmSync(swap, { recursive: true })
}

/** If something will not move, such as a file that is open on Windows, the restore is called off. */
function setAside(home: string, { aside, replaced }: Plan): void {
  const folder = path.join(setAsideFolder(home), aside)
  try {
    move(replaced, home, folder)
  } catch (error) {
    if (fs.existsSync(folder)) move(replaced, folder, home)
    fs.renameSync(swapFolder(home), workFolder(home))
    throw error
  }
}

function move(names: string[], from: string, to: string): void {
  for (const name of names) {
    if (!fs.lstatSync(path.join(from, name), { throwIfNoEntry: false })) continue
    fs.mkdirSync(path.dirname(path.join(to, name)), { recursive: true, mode: 0o700 })
    fs.renameSync(path.join(from, name), path.join(to, name))
  }
}
