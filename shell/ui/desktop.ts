import { effect, type Signal, signal } from '@preact/signals'
import type { Frame, MenuCommand, PathKind } from '../../contracts/desktop.ts'
import { locale } from './language/locale.ts'

const frame = (window as { troupeFrame?: Frame }).troupeFrame

effect(() => void frame?.setLocale(locale.value))

/** Whether there are native dialogs. A browser never tells a page a path. */
export const canPick: boolean = frame !== undefined

/** Gives nothing if the dialog is cancelled, or if there is none. */
export async function pickPath(kind: PathKind, suggestedName?: string): Promise<string | undefined> {
  return frame?.pickPath(kind, suggestedName)
}

/** The listener stays for the life of the page. */
export function onMenuCommand(listener: (command: MenuCommand) => void): void {
  frame?.onMenuCommand(listener)
}

const isPermitted = (): boolean => window.Notification?.permission === 'granted'

export const notificationsAllowed: Signal<boolean> = signal(isPermitted())

// The permission can be changed in the browser's own settings.
addEventListener('focus', () => {
  notificationsAllowed.value = isPermitted()
})

/** A browser asks the user only if this is called from a click. */
export async function allowNotifications(): Promise<void> {
  await window.Notification?.requestPermission()
  notificationsAllowed.value = isPermitted()
}

/** Tells a user who is looking elsewhere. The same news from several windows shows once. */
export function notify(title: string, body: string, onClick: () => void): void {
  if (document.hasFocus() || !isPermitted()) return
  const notification = new Notification(title, { body, tag: `${title}\n${body}` })
  notification.onclick = () => {
    if (frame) void frame.show()
    else window.focus()
    notification.close()
    onClick()
  }
}
