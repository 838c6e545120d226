import type { JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'

/** An empty box that calls back when it comes within a screen of being seen. */
export function Approach({ onNear }: { onNear(): void }): JSX.Element {
  const box = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const root = box.current?.closest('.transcript')
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && onNear(),
      { root, rootMargin: '100% 0px' },
    )
    if (box.current) observer.observe(box.current)
    return () => observer.disconnect()
  }, [])
  return <div ref={box} class="approach" />
}
