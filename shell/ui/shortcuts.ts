import { useEffect, useRef } from 'preact/hooks'

const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent)

/** A key that is pressed with Command on a Mac and with Control elsewhere. */
export interface Shortcut {
  key: string
  shift?: boolean
}

export const describeShortcut = ({ key, shift }: Shortcut): string =>
  isMac ? `${shift ? '⇧' : ''}⌘${key.toUpperCase()}` : `Ctrl+${shift ? 'Shift+' : ''}${key.toUpperCase()}`

export const isPressed = ({ key, shift = false }: Shortcut, event: KeyboardEvent): boolean =>
  (isMac ? event.metaKey : event.ctrlKey) &&
  !event.altKey &&
  event.shiftKey === shift &&
  event.key.toLowerCase() === key

/** Safari ends the composition before the Enter that confirms it, and marks that key only by this code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229

/** Listens on the whole window for as long as the component is shown. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(listener)
  latest.current = listener
  useEffect(() => {
    const relay = (event: WindowEventMap[Name]): void => latest.current(event)
    addEventListener(name, relay)
    return () => removeEventListener(name, relay)
  }, [name])
}
