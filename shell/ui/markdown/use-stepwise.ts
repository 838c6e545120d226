import { type ComponentChild, Fragment, h } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

interface Drawable {
  source: string
  variant: string
}

const charactersPerFrame = 4000

/** Draws only the parts that have changed, and only so many in one frame. The rest follow in later frames. */
export function useStepwise<Part extends Drawable>(
  parts: Part[],
  draw: (part: Part) => ComponentChild,
): ComponentChild[] {
  const drawn = useRef<(Drawable & { node: ComponentChild })[]>([]).current
  const [, setFrame] = useState(0)
  let room = charactersPerFrame
  drawn.splice(parts.length)
  const unfinished = parts.some((part, index) => {
    const { source, variant } = part
    if (drawn[index]?.source === source && drawn[index].variant === variant) return false
    if (room < charactersPerFrame && room < source.length) return true
    room -= source.length
    drawn[index] = { source, variant, node: h(Fragment, { key: index }, draw(part)) }
    return false
  })
  useLayoutEffect(() => {
    if (!unfinished) return undefined
    const frame = requestAnimationFrame(setFrame)
    return () => cancelAnimationFrame(frame)
  })
  return drawn.map(({ node }) => node)
}
