import { Fault, type FaultData } from './fault.ts'

/**
 * Reads a stream of the API: one JSON event a line, in chunks that may end anywhere. A stream that fails after it
 * has begun ends with an `error` line, which is thrown.
 */
export async function readEventLines(
  chunks: AsyncIterable<string>,
  onEvents: ((events: unknown[]) => void | Promise<void>) | undefined,
): Promise<void> {
  let unfinished = ''
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf('\n')
    if (end < 0) {
      unfinished += chunk
      continue
    }
    const lines = (unfinished + chunk.slice(0, end)).split('\n')
    unfinished = chunk.slice(end + 1)
    const events: { type: string; fault: FaultData }[] = lines.map((line) => JSON.parse(line))
    const failure = events.at(-1)?.type === 'error' ? events.pop() : undefined
    if (events.length > 0) await onEvents?.(events)
    if (failure) throw new Fault(failure.fault)
  }
}
