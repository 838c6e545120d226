import { expect, test } from 'vitest'
import { menus } from '../../shell/desktop/menus.ts'

const platforms = ['darwin', 'win32', 'linux']
const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])])

test.for(platforms)('on %s the bar has each command once, and the editing keys', (platform) => {
  const sent = []
  const items = flatten(menus('en', platform, { command: (name) => sent.push(name) }).bar)
  for (const item of items) item.click?.()
  expect(sent.sort()).toEqual(['inspector', 'newChat', 'search', 'settings'])
  expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'undo', 'close', 'quit']))
})

test.for(platforms)('on %s every item has a Chinese label', (platform) => {
  const items = flatten(Object.values(menus('zh', platform, {})).flat())
  const others = items.filter(({ type, label }) => type !== 'separator' && !/\p{Script=Han}/u.test(label))
  expect(others.map(({ label }) => label)).toEqual(platform === 'darwin' ? ['Troupe'] : [])
})
