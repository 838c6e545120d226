import { signal, useSignal } from '@preact/signals'
import { Code, Scan, ZoomIn, ZoomOut } from 'lucide-preact'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { IconButton, Spinner } from '../design/button.tsx'
import { theme } from '../design/theme.ts'
import { defineTexts } from '../language/texts.ts'
import { Background, useBackground } from './background.ts'
import { CodeBlock } from './code-block.tsx'
import type { DiagramRequest, Picture } from './diagram-worker.ts'

const t = defineTexts({
  diagram: ['Diagram', '图表'],
  keys: [
    'Diagram. Zoom with + and -, fit with 0, pan with the arrow keys.',
    '图表。按 + 和 - 缩放，按 0 复位，方向键平移。',
  ],
  failed: ['This diagram could not be drawn', '无法绘制此图表'],
  source: ['Show the source', '显示源码'],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Fit', '适应大小'],
})

const painter = new Background<DiagramRequest, Picture>(
  () => new Worker(new URL('./diagram-worker.ts', import.meta.url), { type: 'module' }),
)

const darkScheme = matchMedia('(prefers-color-scheme: dark)')
const systemIsDark = signal(darkScheme.matches)
darkScheme.addEventListener('change', ({ matches }) => {
  systemIsDark.value = matches
})

const zoomStep = 1.4
const mostZoom = 30
const tallestPx = 520

export function Diagram({ source }: { source: string }): JSX.Element {
  const dark = theme.value === 'system' ? systemIsDark.value : theme.value === 'dark'
  const outcome = useBackground(painter, { source, dark }, [source, dark])
  const showsSource = useSignal(false)
  const zoom = useSignal(1)
  const picture = outcome?.answer
  if (!picture) return <CodeBlock language="mermaid" code={source} tools={outcome ? t('failed') : <Spinner />} />

  const zoomBy = (factor: number): void => {
    zoom.value = Math.min(Math.max(zoom.value * factor, 1), mostZoom)
  }
  const toggle = (): void => {
    showsSource.value = !showsSource.value
  }
  const tools = (
    <>
      {!showsSource.value && (
        <>
          <IconButton icon={ZoomOut} label={t('zoomOut')} onClick={() => zoomBy(1 / zoomStep)} />
          <IconButton icon={ZoomIn} label={t('zoomIn')} onClick={() => zoomBy(zoomStep)} />
          <IconButton icon={Scan} label={t('fit')} onClick={() => zoomBy(0)} />
        </>
      )}
      <IconButton icon={Code} label={t('source')} aria-pressed={showsSource.value} onClick={toggle} />
    </>
  )
  return (
    <CodeBlock language="mermaid" code={source} tools={tools}>
      {showsSource.value ? undefined : <Viewport picture={picture} zoom={zoom.value} zoomBy={zoomBy} />}
    </CodeBlock>
  )
}

/** A frame that fits the picture. The enlarged picture scrolls inside it, so the browser does the panning. */
function Viewport({
  picture,
  zoom,
  zoomBy,
}: {
  picture: Picture
  zoom: number
  zoomBy(factor: number): void
}): JSX.Element {
  const { address, width, height } = picture
  const frame = useRef<HTMLDivElement>(null)
  const last = useRef(zoom)
  // Measured before this render resizes the picture, so that the same point can be put back in the middle.
  const middle = zoom !== last.current && frame.current && middleOf(frame.current)
  useLayoutEffect(() => {
    last.current = zoom
    if (!middle || !frame.current) return
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current
    frame.current.scrollTo(middle.x * scrollWidth - clientWidth / 2, middle.y * scrollHeight - clientHeight / 2)
  }, [zoom])

  function onKeyDown(event: KeyboardEvent): void {
    const factor = { '+': zoomStep, '=': zoomStep, '-': 1 / zoomStep, 0: 0 }[event.key]
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) zoomBy(factor)
  }
  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return
    event.preventDefault()
    zoomBy(Math.exp(-event.deltaY / 300))
  }
  function onPointerMove({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
    if (buttons === 1 && pointerType === 'mouse') frame.current?.scrollBy(-movementX, -movementY)
  }
  const fitted = `min(100cqw - 24px, ${width * Math.min(1, tallestPx / height)}px)`
  return (
    <div
      ref={frame}
      class="diagram"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is zoomed and panned with the keyboard
      tabIndex={0}
      aria-label={t('keys')}
      style={{ maxHeight: `${tallestPx + 24}px` }}
      data-zoomed={zoom > 1}
      onKeyDown={onKeyDown}
      onWheel={onWheel}
      onPointerMove={onPointerMove}
    >
      <img
        src={address}
        alt={t('diagram')}
        draggable={false}
        style={{ width: `calc(${fitted} * ${zoom})`, aspectRatio: `${width} / ${height}` }}
      />
    </div>
  )
}

function middleOf(frame: Element): { x: number; y: number } {
  return {
    x: (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth,
    y: (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight,
  }
}
