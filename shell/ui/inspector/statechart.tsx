import './statechart.css'
import { useSignal } from '@preact/signals'
import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact'
import type { JSX } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { IconButton } from '../design/button.tsx'
import { defineTexts } from '../language/texts.ts'
import { type Camera, fit, opening, pan, reveal, type Size, zoom } from './camera.ts'
import { type Box, flatten, type Graph } from './chart-graph.ts'
import { Drawing } from './drawing.tsx'
import { leavesOf } from './naming.ts'

const t = defineTexts({
  chart: [
    'Statechart, in {state}. Arrow keys pan, plus and minus zoom, and 0 fits.',
    '状态图，当前处于 {state}。方向键平移，加号和减号缩放，0 适应窗口。',
  ],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Fit to view', '适应窗口'],
})

const panStep = 60
const zoomStep = 1.25

interface StatechartProps {
  graph: Graph
  state: string
  /** The ids of the edges to light. */
  taken: string[]
  /** The state to keep in view. */
  focus: string | undefined
}

/** A statechart in a frame that pans and zooms. */
export function Statechart({ graph, state, taken, focus }: StatechartProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null)
  const camera = useSignal<Camera>({ x: 0, y: 0, scale: 1 })
  const wasMoved = useRef(false)
  const frame = (): Size => element.current?.getBoundingClientRect() ?? { width: 0, height: 0 }
  const focused = useRef<Box[]>([])
  focused.current = flatten(graph).filter(({ shape }) => typeof shape !== 'string' && shape.id === focus)

  function follow(from: Camera): void {
    camera.value = focused.current.reduce((view, box) => reveal(view, box, frame()), from)
  }
  useLayoutEffect(() => follow(camera.value), [focus])
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => follow(wasMoved.current ? camera.value : opening(graph, frame())))
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [])

  function move(to: Camera): void {
    wasMoved.current = true
    camera.value = to
  }
  const zoomBy = (factor: number): Camera => zoom(camera.value, factor, { x: frame().width / 2, y: frame().height / 2 })

  function onKeyDown(event: KeyboardEvent): void {
    const next = {
      ArrowLeft: pan(camera.value, panStep, 0),
      ArrowRight: pan(camera.value, -panStep, 0),
      ArrowUp: pan(camera.value, 0, panStep),
      ArrowDown: pan(camera.value, 0, -panStep),
      '+': zoomBy(zoomStep),
      '=': zoomBy(zoomStep),
      '-': zoomBy(1 / zoomStep),
      '0': fit(graph, frame()),
    }[event.key]
    if (!next || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    move(next)
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault()
    if (!event.ctrlKey && !event.metaKey) return move(pan(camera.value, -event.deltaX, -event.deltaY))
    const factor = Math.max(1 / zoomStep, Math.min(zoomStep, Math.exp(-event.deltaY / 100)))
    move(zoom(camera.value, factor, { x: event.offsetX, y: event.offsetY }))
  }

  function onPointerMove({ pointerId, movementX, movementY }: PointerEvent): void {
    if (element.current?.hasPointerCapture(pointerId)) move(pan(camera.value, movementX, movementY))
  }

  const drawing = useMemo(() => <Drawing graph={graph} leaves={leavesOf(state)} taken={taken} />, [state, taken.join()])
  const { x, y, scale } = camera.value
  return (
    <div class="chart">
      <div
        ref={element}
        class="chart-frame"
        role="application"
        aria-label={t('chart', { state })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is panned and zoomed by keyboard
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={onWheel}
        onPointerDown={({ button, pointerId }) => button === 0 && element.current?.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
      >
        <svg aria-hidden="true">
          <g transform={`translate(${x} ${y}) scale(${scale})`}>{drawing}</g>
        </svg>
      </div>
      <div class="chart-tools card">
        <IconButton icon={ZoomIn} label={t('zoomIn')} onClick={() => move(zoomBy(zoomStep))} />
        <IconButton icon={ZoomOut} label={t('zoomOut')} onClick={() => move(zoomBy(1 / zoomStep))} />
        <IconButton icon={Maximize} label={t('fit')} onClick={() => move(fit(graph, frame()))} />
      </div>
    </div>
  )
}
