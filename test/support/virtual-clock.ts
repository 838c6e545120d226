/** Lets messages between in-process threads, and the promises that they settle, run their course. */
export async function settle() {
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate)
}

/** A clock that moves only when a test moves it. */
export function virtualClock() {
  let now = 0
  const timers = new Set<{ at: number; callback: () => void }>()

  /** Fires the first timer that is due by `end`, or else moves to `end`. Says whether one fired. */
  function fireNext(end) {
    const [due] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)
    now = Math.max(now, due?.at ?? end)
    timers.delete(due)
    due?.callback()
    return due !== undefined
  }

  return {
    now: () => now,
    setTimeout(callback, ms) {
      const timer = { at: now + ms, callback }
      timers.add(timer)
      return timer
    },
    clearTimeout: (timer) => void timers.delete(timer),
    get pending() {
      return timers.size
    },
    /** Fires the timers that fall due, in order, letting each one's consequences settle first. */
    async advance(ms) {
      const end = now + ms
      do await settle()
      while (fireNext(end))
    },
    /** Fires them with nothing settling in between or after: the way to stage a race with a timer. */
    jump(ms) {
      const end = now + ms
      while (fireNext(end));
    },
  }
}
