import { effect, type Signal, signal } from '@preact/signals'

/** A choice that this browser remembers, and that its other windows follow. */
export function preference<Value>(name: string, initial: Value): Signal<Value> {
  const key = `troupe.${name}`
  const read = (): Value => JSON.parse(localStorage.getItem(key) ?? 'null') ?? initial
  const value = signal(read())
  effect(() => {
    if (JSON.stringify(value.value) !== JSON.stringify(read())) localStorage.setItem(key, JSON.stringify(value.value))
  })
  addEventListener('storage', (event) => {
    if (event.key === key) value.value = read()
  })
  return value
}
