import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fitOnScreen, readPlacement, savePlacement } from '../../shell/desktop/placement.ts'
import { temporaryFolder } from '../support/folders.ts'

const main = { x: 0, y: 30, width: 1920, height: 1050 }
const left = { x: -1440, y: 0, width: 1440, height: 900 }
const onLeft = { x: -1200, y: 50, width: 1000, height: 700 }

test('a window comes back where it was, or to the main screen if its own is gone', () => {
  expect(fitOnScreen(onLeft, [main, left], main)).toEqual(onLeft)
  expect(fitOnScreen(onLeft, [main], main)).toEqual({ ...onLeft, x: 460, y: 205 })
})

test('a window across two screens goes to the one that held more of it', () => {
  expect(fitOnScreen({ ...onLeft, x: -900 }, [main, left], main)).toEqual({ ...onLeft, x: -1000 })
})

test('the first window fits a small screen', () => {
  const small = { x: 0, y: 0, width: 1024, height: 600 }
  expect(fitOnScreen(undefined, [small], small)).toEqual(small)
})

test('whatever was saved, the window is usable and wholly on one screen', () => {
  const number = fc.integer({ min: -4000, max: 4000 })
  const property = fc.property(fc.record({ x: number, y: number, width: number, height: number }), (saved) => {
    const { x, y, width, height } = fitOnScreen(saved, [main, left], main)
    const holds = (s) => x >= s.x && y >= s.y && x + width <= s.x + s.width && y + height <= s.y + s.height
    expect([[main, left].some(holds), width >= 720, height >= 480]).toEqual([true, true, true])
  })
  fc.assert(property, { seed: 1 })
})

test('a placement is read back, and a damaged one is ignored', () => {
  const folder = temporaryFolder({ cut: '{"bounds":', wrong: '{"bounds":{"x":"a"},"maximized":true}' })
  savePlacement(path.join(folder, 'whole'), { bounds: onLeft, maximized: true })
  const read = ['whole', 'cut', 'wrong', 'absent'].map((name) => readPlacement(path.join(folder, name)))
  expect(read).toEqual([{ bounds: onLeft, maximized: true }, undefined, undefined, undefined])
})
