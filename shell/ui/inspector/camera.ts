import type { ElkPoint, ElkShape } from 'elkjs/lib/elk-api.js'

/** Where the chart's corner is in its frame, and how large it is drawn. */
export interface Camera extends ElkPoint {
  scale: number
}

export interface Size {
  width: number
  height: number
}

const scales = { least: 0.15, legible: 0.72, readable: 0.8, fitted: 1.15, most: 3 }

export function fit(chart: ElkShape, frame: Size, least = scales.least): Camera {
  const { width = 1, height = 1 } = chart
  const scale = Math.max(least, Math.min(frame.width / width, frame.height / height, scales.fitted))
  return { scale, x: Math.max(0, frame.width - width * scale) / 2, y: Math.max(0, frame.height - height * scale) / 2 }
}

/** The whole chart if its text is then legible, and otherwise a part that is easy to read. */
export function opening(chart: ElkShape, frame: Size): Camera {
  const whole = fit(chart, frame)
  return whole.scale >= scales.legible ? whole : fit(chart, frame, scales.readable)
}

export const pan = (camera: Camera, x: number, y: number): Camera => ({ ...camera, x: camera.x + x, y: camera.y + y })

/** The point of the frame stays over the same point of the chart. */
export function zoom(camera: Camera, factor: number, { x, y }: ElkPoint): Camera {
  const scale = Math.max(scales.least, Math.min(scales.most, camera.scale * factor))
  const change = scale / camera.scale
  return { scale, x: x - (x - camera.x) * change, y: y - (y - camera.y) * change }
}

/** Leaves the camera alone if the box is in view, and otherwise brings it a third of the way in. */
export function reveal(camera: Camera, { x = 0, y = 0, width = 0, height = 0 }: ElkShape, frame: Size): Camera {
  function shift(start: number, length: number, room: number): number {
    if (start < 0) return room / 3 - start
    return start + length > room ? (room * 2) / 3 - start - length : 0
  }
  const { scale } = camera
  return pan(
    camera,
    shift(camera.x + x * scale, width * scale, frame.width),
    shift(camera.y + y * scale, height * scale, frame.height),
  )
}
