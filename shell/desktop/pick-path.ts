import path from 'node:path'
import { type BrowserWindow, dialog } from 'electron'
import type { PathKind } from '../../contracts/desktop.ts'

/** Shows a native dialog. The page may suggest a file's name, but never its folder. */
export async function pickPath(window: BrowserWindow, kind: PathKind, suggestedName = ''): Promise<string | undefined> {
  if (kind === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: path.basename(suggestedName),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    return canceled ? undefined : filePath
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
  })
  return filePaths[0]
}
