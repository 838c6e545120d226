import fs from 'node:fs'
import type { Rectangle } from 'electron'
import * as z from 'zod/mini'

const Placement = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximized: z.boolean(),
})
export type Placement = z.infer<typeof Placement>

export const smallest = { width: 720, height: 480 }
const usual = { width: 1280, height: 820 }

/** Nothing at the first start, or if the file is damaged. */
export function readPlacement(file: string): Placement | undefined {
  try {
    return Placement.parse(JSON.parse(fs.readFileSync(file, 'utf8')))
  } catch {
    return undefined
  }
}

export function savePlacement(file: string, placement: Placement): void {
  try {
    fs.writeFileSync(file, JSON.stringify(placement))
  } catch {
    // A full disk must not keep the window from closing.
  }
}

/** Puts a window wholly on the screen that holds most of it, or in the middle of the main one if none does. */
export function fitOnScreen(saved: Rectangle | undefined, screens: Rectangle[], main: Rectangle): Rectangle {
  const [holder] = saved
    ? screens.filter((screen) => overlap(saved, screen) > 0).sort((a, b) => overlap(saved, b) - overlap(saved, a))
    : []
  const screen = holder ?? main
  const width = clamp((saved ?? usual).width, smallest.width, screen.width)
  const height = clamp((saved ?? usual).height, smallest.height, screen.height)
  const place = (axis: 'x' | 'y', room: number): number =>
    saved && holder ? clamp(saved[axis], screen[axis], screen[axis] + room) : screen[axis] + Math.floor(room / 2)
  return { x: place('x', screen.width - width), y: place('y', screen.height - height), width, height }
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most)

function overlap(a: Rectangle, b: Rectangle): number {
  const shared = (start: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.max(0, Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]))
  return shared('x', 'width') * shared('y', 'height')
}
