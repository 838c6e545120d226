import { contextBridge, ipcRenderer } from 'electron'
import { type Frame, type FrameCalls, menuChannel } from '../../contracts/desktop.ts'

const forward =
  (name: keyof FrameCalls) =>
  (...input: unknown[]) =>
    ipcRenderer.invoke(name, ...input)

const frame: Frame = {
  pickPath: forward('pickPath'),
  setLocale: forward('setLocale'),
  show: forward('show'),
  // The event stays here, since it would give the page all of IPC.
  onMenuCommand: (listener) => void ipcRenderer.on(menuChannel, (_event, command) => listener(command)),
}

contextBridge.exposeInMainWorld('troupeFrame', frame)
