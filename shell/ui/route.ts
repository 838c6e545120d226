import { type Signal, signal } from '@preact/signals'

function read(): string[] {
  try {
    return location.hash.startsWith('#/') ? location.hash.slice(2).split('/').map(decodeURIComponent) : []
  } catch {
    return [] // An address that was cut short.
  }
}

/** Where the page is: `['chat', id]`, `['new', projectId]` or `['settings', tab]`. It survives a reload. */
export const route: Signal<string[]> = signal(read())

addEventListener('hashchange', () => {
  route.value = read()
})

export const addressOf = (...parts: string[]): string => `#/${parts.map(encodeURIComponent).join('/')}`

export function go(...parts: string[]): void {
  location.hash = addressOf(...parts)
  route.value = parts
}
