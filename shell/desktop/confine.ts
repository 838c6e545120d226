import { shell, type WebContents } from 'electron'
import { isOwnPage, isPermitted, outsideAddress } from './trust.ts'

/** Keeps a window on the server's page, with no other windows and only the permissions that the page needs. */
export function confine(contents: WebContents, origin: () => string | undefined): void {
  function followOutside(address: string): void {
    const outside = outsideAddress(address, origin())
    if (outside) shell.openExternal(outside).catch(console.error)
  }

  contents.on('will-frame-navigate', (event) => {
    if (isOwnPage(event.url, origin())) return
    event.preventDefault()
    if (event.isMainFrame) followOutside(event.url)
  })
  contents.on('will-redirect', (event) => event.preventDefault())
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(({ url }) => {
    followOutside(url)
    return { action: 'deny' }
  })

  const { session } = contents
  session.setPermissionCheckHandler((_contents, permission, asker) => isPermitted(permission, asker, origin()))
  session.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isPermitted(permission, requestingUrl, origin())),
  )
  // The spelling checker would download its dictionaries from a third party.
  session.setSpellCheckerLanguages([])
}
