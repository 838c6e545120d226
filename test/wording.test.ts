import fs from 'node:fs'
import { expect, test } from 'vitest'
import { faultFamilies, wordFault } from '../contracts/wording.ts'

const contracts = new URL('../contracts/', import.meta.url)
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort()

test('every family of faults in the contracts can be worded, under a name of its own', async () => {
  const modules = await Promise.all(fs.readdirSync(contracts).map((file) => import(new URL(file, contracts).href)))
  const declared = new Set(modules.flatMap(Object.values).filter((exported) => exported?.wordings))
  const names = (families) => [...families].map(({ family }) => family).sort()
  expect([...new Set(names(faultFamilies))]).toEqual(names(declared))
})

test('every fault has the same placeholders in English and in Chinese', () => {
  for (const { family, wordings } of faultFamilies) {
    for (const [name, { en, zh }] of Object.entries(wordings)) {
      expect.soft(placeholders(zh), `${family}.${name}`).toEqual(placeholders(en))
      expect(zh, `${family}.${name}`).toMatch(/\p{Script=Han}/u)
    }
  }
})

test('a fault from another release keeps the words that it came with', () => {
  expect(wordFault({ code: 'future.thing', details: {}, message: 'As sent.' }, 'zh')).toBe('As sent.')
})
