export const composerId = 'composer'

/** For when the control that had the focus is about to go, and typing would otherwise go nowhere. */
export function focusComposer(): void {
  document.getElementById(composerId)?.focus()
}
