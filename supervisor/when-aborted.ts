/** Resolves when the signal aborts, or at once if it has. */
export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())))
}

/** Waits for `work` to settle or the signal to abort, and leaves no listener behind. */
export function unlessAborted(signal: AbortSignal | undefined, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal?.removeEventListener('abort', done)
      resolve()
    }
    work.then(done, done)
    if (signal?.aborted) resolve()
    else signal?.addEventListener('abort', done)
  })
}
