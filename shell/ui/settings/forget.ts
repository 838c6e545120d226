const kept = ['troupe.token', 'troupe.locale', 'troupe.theme']

// A window's drafts are in storage of its own, so every window has to load this file and listen.
const windows = new BroadcastChannel('troupe.cleared')
windows.onmessage = () => {
  forget()
  startAfresh()
}

/** Removes what this browser holds of the data that was cleared. */
export function forgetInAllWindows(): void {
  forget()
  windows.postMessage(null)
}

export function startAfresh(): void {
  history.replaceState(null, '', location.pathname)
  location.reload()
}

function forget(): void {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage))
      if (key.startsWith('troupe.') && !kept.includes(key)) storage.removeItem(key)
  }
}
