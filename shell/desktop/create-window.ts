import path from 'node:path'
import { app, BrowserWindow, type NativeImage, nativeTheme, screen } from 'electron'
import { fitOnScreen, readPlacement, savePlacement, smallest } from './placement.ts'

/** A page that crashes again this soon is not reloaded. */
const crashLoopMs = 10_000

/** The sandboxed window, where the user left it. Closing only hides it, so that running work goes on. */
export function createWindow(icon: NativeImage): BrowserWindow {
  const file = path.join(app.getPath('userData'), 'window.json')
  const saved = readPlacement(file)
  const screens = screen.getAllDisplays().map(({ workArea }) => workArea)
  const window = new BrowserWindow({
    ...fitOnScreen(saved?.bounds, screens, screen.getPrimaryDisplay().workArea),
    minWidth: smallest.width,
    minHeight: smallest.height,
    title: 'Troupe',
    icon,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#19191c' : '#fdfdfc',
    webPreferences: {
      preload: path.join(app.getAppPath(), 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  })
  if (saved?.maximized) window.maximize()

  function remember(): void {
    if (window.isVisible()) savePlacement(file, { bounds: window.getNormalBounds(), maximized: window.isMaximized() })
  }
  app.on('before-quit', remember)
  window.on('session-end', remember)
  window.on('close', (event) => {
    event.preventDefault()
    remember()
    // On macOS a hidden full-screen window would leave a black screen behind.
    if (process.platform === 'darwin' && window.isFullScreen()) app.hide()
    else window.hide()
  })
  let lastCrash = -Infinity
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'crashed' && reason !== 'oom') return
    if (performance.now() - lastCrash > crashLoopMs) setImmediate(() => window.reload())
    lastCrash = performance.now()
  })
  return window
}
