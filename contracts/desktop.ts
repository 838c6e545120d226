import type { Locale } from './fault.ts'

export type MenuCommand = 'newChat' | 'search' | 'settings' | 'inspector'

export type PathKind = 'folder' | 'file' | 'save'

/** All that the page can ask of the native frame. It is `window.troupeFrame` there, and absent in a browser. */
export interface Frame {
  /** Gives nothing if the dialog is cancelled. */
  pickPath(kind: PathKind, suggestedName?: string): Promise<string | undefined>
  setLocale(locale: Locale): Promise<void>
  /** Brings the window to the front, even from the tray. */
  show(): Promise<void>
  onMenuCommand(listener: (command: MenuCommand) => void): void
}

/** The part of the frame that the page calls. Each method's name is its IPC channel. */
export type FrameCalls = Omit<Frame, 'onMenuCommand'>

export const menuChannel = 'menuCommand'
