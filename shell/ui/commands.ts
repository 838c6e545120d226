import { useLayoutEffect, useRef } from 'preact/hooks'
import type { MenuItem } from './design/menu.tsx'
import type { Shortcut } from './shortcuts.ts'

/** Something that the user can do by name: from the palette, with a slash in the composer, or by its shortcut. */
export interface Command extends MenuItem {
  /** What is typed after the slash. */
  name: string
  shortcut?: Shortcut
}

const sources = new Set<{ current(): Command[] }>()

/** Those of the views on screen. */
export const availableCommands = (): Command[] => [...sources].flatMap((source) => source.current())

/** Offers commands for as long as the component is shown. */
export function useCommands(commands: () => Command[]): void {
  const source = useRef(commands)
  source.current = commands
  useLayoutEffect(() => {
    sources.add(source)
    return () => void sources.delete(source)
  }, [])
}
