import { type Signal, useSignal } from '@preact/signals'
import type { RefObject } from 'preact'
import { useLayoutEffect } from 'preact/hooks'

const nearEndPx = 8

/** Keeps a scroller at its end as its content grows, until the user scrolls up, and again once they are back. */
export function useFollowing(scroller: RefObject<HTMLElement | null>, atFirst: boolean): Signal<boolean> {
  const following = useSignal(atFirst)
  useLayoutEffect(() => {
    const element = scroller.current
    if (!element?.firstElementChild) return
    let top = 0
    function onScroll(this: HTMLElement): void {
      const atEnd = this.scrollHeight - this.scrollTop - this.clientHeight < nearEndPx
      if (atEnd || this.scrollTop < top) following.value = atEnd
      top = this.scrollTop
    }
    const follow = (): void => {
      if (!following.value) return
      element.scrollTop = element.scrollHeight
      top = element.scrollTop
    }
    const sizes = new ResizeObserver(follow)
    sizes.observe(element)
    sizes.observe(element.firstElementChild)
    element.addEventListener('scroll', onScroll)
    const stopFollowing = following.subscribe(follow)
    return () => {
      sizes.disconnect()
      stopFollowing()
    }
  }, [])
  return following
}
