import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { project } from './project.ts'

const name = fc.constantFrom('a', 'b', 'a.b', '名 字')
const edit = fc.record({
  names: fc.array(name, { minLength: 1, maxLength: 3 }),
  kind: fc.constantFrom('file', 'file', 'folder', 'link', 'delete', 'mode'),
  text: fc.constantFrom('', 'x', 'y', '\0\r\n'),
  target: fc.constantFrom('a', '..', '../b'),
  mode: fc.constantFrom(0o700, 0o755, 0o770),
})
const edits = fc.array(edit, { maxLength: 8 })

function apply(folder, { names, kind, text, target, mode }) {
  const look = (file) => fs.lstatSync(file, { throwIfNoEntry: false })
  const clear = (file) =>
    look(file)?.isDirectory() ? fs.rmSync(file, { recursive: true }) : look(file) && fs.unlinkSync(file)
  let file = folder
  for (const part of names) {
    if (!look(file)?.isDirectory()) {
      clear(file)
      fs.mkdirSync(file)
    }
    file = path.join(file, part)
  }
  if (kind === 'mode') return look(file) && !look(file).isSymbolicLink() && fs.chmodSync(file, mode)
  if (kind !== 'file' || !look(file)?.isFile()) clear(file)
  if (kind === 'file') fs.writeFileSync(file, text)
  if (kind === 'folder') fs.mkdirSync(file)
  if (kind === 'link') fs.symlinkSync(target, file)
}

test('for any tree and any turns, each undo gives back the tree before and each redo the tree after', async () => {
  const p = await project()
  const turnsOfTools = fc.array(fc.array(edits, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 })
  const property = fc.asyncProperty(edits, turnsOfTools, async (start, turns) => {
    await p.forget()
    for (const entry of fs.readdirSync(p.folder)) apply(p.folder, { names: [entry], kind: 'delete' })
    for (const step of start) apply(p.folder, step)
    const pictures = [p.picture()]
    for (const [index, tools] of turns.entries()) {
      for (const steps of tools) await p.command(`a${index}`, () => steps.map((step) => apply(p.folder, step)))
      if (JSON.stringify(p.picture()) !== JSON.stringify(pictures.at(-1))) pictures.push(p.picture())
    }
    for (const [direction, expected] of [
      ['undo', pictures.toReversed()],
      ['redo', pictures],
    ]) {
      for (const picture of expected.slice(1)) {
        expect((await p[direction]()).left).toEqual([])
        expect(p.picture()).toEqual(picture)
      }
      await expect(p[direction]()).rejects.toThrow(/There is nothing/)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})
