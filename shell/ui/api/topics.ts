import type { Topic } from '../../../contracts/changes.ts'
import { watch } from './watch.ts'

const listeners = new Set<{ topic: Topic; listener(): void }>()

/** Calls back when any window or command has changed this topic, and after a lost connection. */
export function onChange(topic: Topic, listener: () => void): () => void {
  const entry = { topic, listener }
  listeners.add(entry)
  return () => listeners.delete(entry)
}

function announce(topics: Topic[]): void {
  for (const { topic, listener } of listeners) if (topics.includes(topic)) listener()
}

watch('changes.watch', () => ({}), {
  onEvents: (events) => announce(events.flatMap(({ topics }) => topics)),
  // Each list then meets the fault itself, and shows it.
  onFault: () => announce([...listeners].map(({ topic }) => topic)),
})
