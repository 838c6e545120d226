import { useSignal } from '@preact/signals'
import type { ComponentChildren, JSX } from 'preact'
import { useId, useLayoutEffect, useRef } from 'preact/hooks'

const spareRows = 4

interface WindowedProps<Row> {
  label: string
  role: 'tree' | 'grid'
  rows: Row[]
  rowHeight: number
  /** The index of the row that the keys move from, or -1. */
  current: number
  /** The current row is scrolled into view whenever this changes. */
  revealOn: unknown
  onMove(row: Row): void
  onKeyDown?(event: KeyboardEvent): void
  /** Must give its element this id. */
  children(row: Row, id: string, index: number): ComponentChildren
}

/** A list that draws only the rows in view. It is one stop for Tab, and the arrow keys move within it. */
export function Windowed<Row>(props: WindowedProps<Row>): JSX.Element {
  const { label, role, rows, rowHeight, current, revealOn, onMove, children } = props
  const id = useId()
  const element = useRef<HTMLDivElement>(null)
  const scrolled = useSignal(0)

  useLayoutEffect(() => {
    const list = element.current
    if (!list || current < 0) return
    const top = current * rowHeight
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight))
    scrolled.value = list.scrollTop
  }, [revealOn])

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -rows.length, End: rows.length }[
      event.key
    ]
    if (!step) return props.onKeyDown?.(event)
    event.preventDefault()
    const row = rows[Math.max(0, Math.min(rows.length - 1, current + step))]
    if (row) onMove(row)
  }

  const count = Math.ceil(innerHeight / rowHeight) + 2 * spareRows
  const first = Math.max(0, Math.min(Math.floor(scrolled.value / rowHeight) - spareRows, rows.length - count))
  const currentIsDrawn = current >= first && current < first + count
  const onScroll = (): void => {
    scrolled.value = element.current?.scrollTop ?? 0
  }
  const widget = {
    role,
    tabIndex: 0,
    'aria-label': label,
    'aria-activedescendant': currentIsDrawn ? `${id}-${current}` : undefined,
    onKeyDown,
  }
  return (
    <div ref={element} class="windowed" onScroll={onScroll} {...widget}>
      <div
        style={{
          height: `${rows.length * rowHeight}px`,
          paddingTop: `${first * rowHeight}px`,
          '--row': `${rowHeight}px`,
        }}
      >
        {rows.slice(first, first + count).map((row, index) => children(row, `${id}-${first + index}`, first + index))}
      </div>
    </div>
  )
}
