import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { bestMatches } from '../../actors/projects/best-matches.ts'
import { projects } from '../../contracts/project.ts'
import { temporaryFolder } from '../support/folders.ts'
import { stage } from '../support/stage.ts'

async function projectOf(names, contents = {}) {
  const play = await stage()
  const folder = temporaryFolder({ ...Object.fromEntries(names.map((name) => [name, ''])), ...contents })
  const { id } = await play.ask(projects.at(), 'open', { folder })
  return { ...play, folder, find: (query) => play.ask(projects.at(), 'files', { id, query }) }
}

test('files are found by name before path, and what Git ignores is left out', async () => {
  const found = ['src/Chat.ts', 'chat/view.ts', 'a/my chat.md', 'src/cheat.ts']
  const { find } = await projectOf([...found, 'dist/chat.js', '.git/chat', '文档/说明.md'], { '.gitignore': 'dist' })
  expect(await find('chat')).toEqual(found)
  expect(await find('说明')).toEqual(['文档/说明.md'])
  expect(await find('--help')).toEqual([])
  expect(await find('')).toHaveLength(6)
})

test('a new file is found a few seconds later', async () => {
  const { find, folder, advance } = await projectOf([])
  expect(await find('a')).toEqual([])
  fs.writeFileSync(path.join(folder, 'a.txt'), '')
  await advance(4000)
  expect(await find('a')).toEqual(['a.txt'])
})

test('the best 20 allowed of 20,000 paths are chosen, and other work runs meanwhile', async () => {
  const files = Array.from({ length: 20_000 }, (_, number) => `file${19_999 - number}`)
  let ran = false
  setImmediate(() => {
    ran = true
  })
  const best = await bestMatches(files, 'file', (file) => file !== 'file0')
  expect([best, ran]).toEqual([Array.from({ length: 20 }, (_, number) => `file${number + 1}`), true])
})
