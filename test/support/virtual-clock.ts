/** Lets messages between in-process threads, and the promises that they settle, run their course. */
export async function settle() {
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate)
}

/** A clock that moves only when a test moves it. */
export function virtualClock() {
  let now = 0
  const timers = new Set<{ at: number; callback: () => void }>()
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
      for (;;) {
        await settle()
        const [due] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)
        if (!due) break
        timers.delete(due)
        now = due.at
        due.callback()
      }
      now = end
    },
  }
}
