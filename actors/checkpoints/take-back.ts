import fs from 'node:fs'
import path from 'node:path'
import { type BytePath, childOf, onDisk } from './byte-path.ts'
import { hasRealParent, reach, statsOf } from './disk.ts'
import { type Change, type Entry, type Reason, same } from './entry.ts'
import { inspect, modeOf } from './inspect.ts'
import type { Job } from './job.ts'
import { hashOf } from './store.ts'

interface Run extends Job {
  /** Where in a folder each entry is made before it is renamed into place. A resumed run uses the same name. */
  scratchName: string
  isResumed: boolean
  paths: Set<BytePath>
}

/** `needless` if someone else has already put things back. */
type Result = 'done' | 'needless' | Reason

/**
 * Puts each path back to `before`, provided that it is as `after` says at that very moment. Every step is atomic, so
 * a run that was killed can be resumed.
 */
export async function takeBack(
  job: Job,
  changes: Change[],
  id: number,
  isResumed: boolean,
): Promise<{ done: Change[]; left: Change[] }> {
  const steps = changes
    .flatMap(stepsOf)
    .filter(({ leave }) => !leave)
    .sort((one, other) => (one.path < other.path ? -1 : 1))
  const paths = new Set(steps.map((step) => step.path))
  const run: Run = { ...job, scratchName: `.troupe-undo-${id}`, isResumed, paths }
  const results = new Map<Change, Result>()

  for (const step of isResumed ? steps : []) {
    await job.pace()
    if (hasRealParent(step.path)) discardScratch(run, step.path)
  }
  for (const step of steps.filter(needsRemoval).reverse()) {
    await job.pace()
    results.set(step, remove(run, step))
  }
  for (const step of steps) {
    await job.pace()
    const removal = results.get(step)
    if (step.before && (!removal || removal === 'done'))
      results.set(step, put(run, step.path, removal ? undefined : step.after, step.before))
  }

  const resultsOf = (change: Change): (Result | undefined)[] =>
    stepsOf(change).map((step) => step.leave ?? results.get(step))
  const left = changes.flatMap((change) => {
    const leave = resultsOf(change).find((result) => result !== 'done' && result !== 'needless')
    return leave ? { ...change, leave } : []
  })
  return { done: changes.filter((change) => resultsOf(change).includes('done')), left }
}

const stepsOf = (change: Change): Change[] => change.parts ?? [change]

/** A rename can replace a file or a link with either, but cannot turn one into a folder or back. */
function needsRemoval({ before, after }: Change): boolean {
  return after !== undefined && (!before || (before.kind === 'folder') !== (after.kind === 'folder'))
}

function look({ limits }: Run, file: BytePath, known: Entry | undefined): Entry | undefined {
  return inspect(file, { maxBytes: limits.fileBytes, digest: hashOf }, known)
}

function remove(run: Run, { path: file, before, after }: Change): Result {
  const found = look(run, file, after)
  if (same(found, before) || (!found && run.isResumed)) return run.isResumed ? 'done' : 'needless'
  if (!same(found, after)) return 'changed_since'
  if (found?.kind !== 'folder') return attempt(run, file, fs.unlinkSync)
  return reach(file, (folder) => fs.readdirSync(folder))?.length ? 'not_empty' : attempt(run, file, fs.rmdirSync)
}

function put(run: Run, file: BytePath, expected: Entry | undefined, wanted: Entry): Result {
  const found = look(run, file, expected)
  if (same(found, wanted)) return run.isResumed ? 'done' : 'needless'
  if (!same(found, expected) || !hasRealParent(file)) return 'changed_since'
  if (found?.kind === 'folder' && wanted.kind === 'folder')
    return attempt(run, file, (folder) => fs.chmodSync(folder, wanted.mode))
  return attempt(run, file, (destination) => {
    const scratch = onDisk(scratchBeside(run, file))
    try {
      create(run, scratch, wanted)
      fs.renameSync(scratch, destination)
    } catch (error) {
      discardScratch(run, file)
      throw error
    }
  })
}

function create({ store }: Run, file: Buffer, entry: Entry): void {
  if (entry.kind === 'link') fs.symlinkSync(onDisk(entry.target), file)
  if (entry.kind === 'folder') fs.mkdirSync(file, 0o700)
  if (entry.kind === 'file') fs.writeFileSync(file, store.read(entry.hash), { flag: 'wx', mode: 0o600 })
  if ('mode' in entry) fs.chmodSync(file, entry.mode)
}

function scratchBeside({ scratchName }: Run, file: BytePath): BytePath {
  return childOf(path.dirname(file), scratchName)
}

function discardScratch(run: Run, file: BytePath): void {
  const scratch = scratchBeside(run, file)
  const stats = statsOf(scratch)
  if (stats) reach(scratch, stats.isDirectory() ? fs.rmdirSync : fs.unlinkSync)
}

/** A read-only folder is made writable for the moment, but only if it is itself among what is being taken back. */
function attempt({ paths }: Run, file: BytePath, work: (file: Buffer) => void): Result {
  const parent = path.dirname(file)
  const stats = paths.has(parent) ? statsOf(parent) : undefined
  const lockedMode = stats && !(stats.mode & 0o200) ? modeOf(stats) : undefined
  const result = reach<Result>(file, (bytes) => {
    if (lockedMode !== undefined) fs.chmodSync(onDisk(parent), lockedMode | 0o200)
    try {
      work(bytes)
      return 'done'
    } finally {
      if (lockedMode !== undefined) fs.chmodSync(onDisk(parent), lockedMode)
    }
  })
  return result ?? 'unknown'
}
