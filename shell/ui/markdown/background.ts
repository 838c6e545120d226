import { useLayoutEffect, useMemo, useState } from 'preact/hooks'

const deadlineMs = 10_000

/** What came of a request. It has no `answer` if the work failed or took too long. */
export interface Outcome<Request, Answer> {
  request: Request
  answer?: Answer | undefined
}

/** A worker that starts when it is first needed, takes one request at a time, and is replaced if it hangs. */
export class Background<Request, Answer> {
  readonly #start: () => Worker
  #worker: Worker | undefined
  readonly #jobs: (() => Promise<void>)[] = []
  #queue: Promise<unknown> = Promise.resolve()

  constructor(start: () => Worker) {
    this.#start = start
  }

  /** `latest` is called when its turn comes, and may withdraw the request. */
  ask(latest: () => Request | undefined, onOutcome: (outcome: Outcome<Request, Answer>) => void): void {
    this.#jobs.push(async () => {
      const request = latest()
      if (request) onOutcome({ request, answer: await this.#send(request) })
    })
    // The newest goes first, since it is the end of a conversation that is in sight.
    this.#queue = this.#queue.then(() => this.#jobs.pop()?.())
  }

  #send(request: Request): Promise<Answer | undefined> {
    this.#worker ??= this.#start()
    const worker = this.#worker
    const { promise, resolve } = Promise.withResolvers<Answer | undefined>()
    const giveUp = (): void => {
      worker.terminate()
      this.#worker = undefined
      resolve(undefined)
    }
    const deadline = setTimeout(giveUp, deadlineMs)
    worker.onerror = giveUp
    worker.onmessage = ({ data }) => resolve(data)
    worker.postMessage(request)
    return promise.finally(() => clearTimeout(deadline))
  }
}

/** The last outcome, which may be that of an earlier request. Requests that are overtaken while they wait are skipped. */
export function useBackground<Request, Answer>(
  background: Background<Request, Answer>,
  request: Request | undefined,
  inputs: unknown[],
): Outcome<Request, Answer> | undefined {
  const [outcome, setOutcome] = useState<Outcome<Request, Answer>>()
  const waiting = useMemo<Request[]>(() => [], [])
  useLayoutEffect(() => {
    if (!request) return undefined
    waiting.push(request)
    background.ask(() => waiting.pop(), setOutcome)
    return () => void waiting.pop()
  }, inputs)
  return outcome
}
