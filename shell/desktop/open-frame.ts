import path from 'node:path'
import { app, dialog, globalShortcut, ipcMain, Menu, nativeImage, Tray } from 'electron'
import { type FrameCalls, type MenuCommand, menuChannel } from '../../contracts/desktop.ts'
import { confine } from './confine.ts'
import { createWindow } from './create-window.ts'
import { type Menus, menus } from './menus.ts'
import { pickPath } from './pick-path.ts'
import { ServerProcess, type ServerProcessOptions } from './server-process.ts'
import { isOwnSender } from './trust.ts'
import { localeOf, word } from './words.ts'

const summon = 'Alt+Shift+Space'

/** Starts the server, and puts the window, menus and tray round its page. */
export function openFrame(program: Pick<ServerProcessOptions, 'node' | 'script' | 'env'>): void {
  let locale = localeOf(app.getLocale())
  const server = new ServerProcess({
    ...program,
    // The page reloads itself when only its token changes, and that rejects the promise.
    onReady: (address) => void window.loadURL(address).catch(() => {}),
    onFailed(reason) {
      dialog.showErrorBox(word('cannotRun', locale), reason)
      app.quit()
    },
  })
  const icon = nativeImage.createFromPath(path.join(app.getAppPath(), 'icon.png'))
  const window = createWindow(icon)
  confine(window.webContents, () => server.origin)
  const tray = new Tray(icon.resize({ width: process.platform === 'darwin' ? 18 : 32 }))
  tray.setToolTip('Troupe')

  function show(): void {
    if (window.isMinimized()) window.restore()
    window.show()
  }
  function command(name: MenuCommand): void {
    show()
    window.webContents.send(menuChannel, name)
  }
  const menu = (name: keyof Menus): Menu =>
    Menu.buildFromTemplate(menus(locale, process.platform, { show, command })[name])
  function setMenus(): void {
    Menu.setApplicationMenu(menu('bar'))
    tray.setContextMenu(menu('tray'))
  }
  setMenus()
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText) menu(isEditable ? 'field' : 'selection').popup({ window })
  })

  answerPage(() => server.origin, {
    pickPath: (kind, suggestedName) => pickPath(window, kind, suggestedName),
    show: async () => show(),
    async setLocale(chosen) {
      locale = localeOf(chosen)
      setMenus()
    },
  })

  app.on('second-instance', show).on('activate', show)
  // On macOS a click opens the tray's menu.
  if (process.platform !== 'darwin') tray.on('click', show)
  globalShortcut.register(summon, () => (window.isFocused() ? window.close() : show()))
  app.on('before-quit', (event) => {
    event.preventDefault()
    window.hide()
    void server.stop().then(() => {
      window.webContents.session.flushStorageData()
      tray.destroy()
      app.exit()
    })
  })
}

function answerPage(origin: () => string | undefined, calls: FrameCalls): void {
  for (const [name, call] of Object.entries(calls)) {
    ipcMain.handle(name, ({ senderFrame }, ...input) =>
      isOwnSender(senderFrame, origin()) ? Reflect.apply(call, undefined, input) : undefined,
    )
  }
}
