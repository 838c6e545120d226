import fs from 'node:fs'
import path from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { finishSwap, swapIn } from '../../shell/data/swap.ts'
import { temporaryFolder } from '../support/folders.ts'
import { filesIn } from './used.ts'

afterEach(() => vi.restoreAllMocks())

const before = { 'troupe.db': 'old', 'troupe.db-wal': 'old', 'workspace/a': 'old' }
const after = { 'troupe.db': 'new', 'workspace/b': 'new', 'skills/c': 'new' }
const rename = fs.renameSync

/** Swaps, with each rename refused whose number `fails`, and then starts again as the next owner would. */
function swapWhere(fails) {
  const staged = Object.entries(after).map(([name, text]) => [`.troupe-work/data/${name}`, text])
  const home = temporaryFolder({ ...before, ...Object.fromEntries(staged) })
  let count = 0
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (fails(count++)) throw new Error('stopped')
    rename(from, to)
  })
  expect(() => swapIn(home, ['troupe.db', 'troupe.db-wal', 'workspace', 'skills'])).toThrow('stopped')
  spy.mockRestore()
  finishSwap(home)
  const [aside] = fs.globSync('troupe-set-aside/*', { cwd: home })
  const live = Object.entries(filesIn(home)).filter(([name]) => !/^(\.troupe-work|troupe-set-aside)/.test(name))
  return { live: Object.fromEntries(live), aside: aside ? filesIn(path.join(home, aside)) : {} }
}

test.for([0, 1, 2, 3, 4, 5, 6, 7])('a restore that dies at step %i leaves one whole state', (step) => {
  const expected = step === 0 ? { live: before, aside: {} } : { live: after, aside: before }
  expect(swapWhere((count) => count >= step)).toEqual(expected)
})

test('a restore is called off if a file cannot be set aside', () => {
  expect(swapWhere((count) => count === 3)).toEqual({ live: before, aside: {} })
})
