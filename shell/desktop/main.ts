import fs from 'node:fs'
import path from 'node:path'
import { app, dialog } from 'electron'
import { dataFolder } from '../owner/data-folder.ts'
import { loginEnvironment } from './login-environment.ts'
import { openFrame } from './open-frame.ts'
import { localeOf, word } from './words.ts'

// A packaged app carries Troupe and Node beside its archive. Otherwise `troupe` started this, and names its own Node.
const installation = app.isPackaged ? path.join(process.resourcesPath, 'troupe') : path.join(app.getAppPath(), '../..')
const node = app.isPackaged
  ? path.join(installation, process.platform === 'win32' ? 'node.exe' : 'node')
  : (process.env.TROUPE_NODE ?? 'node')

async function start(): Promise<void> {
  if (app.isPackaged && process.platform !== 'win32') Object.assign(process.env, loginEnvironment(node, process.env))
  // The profile holds the page's token, so it lies where no agent can read. It also keys the single-instance lock.
  const profile = path.join(dataFolder(), 'desktop')
  fs.mkdirSync(profile, { recursive: true })
  app.setPath('userData', profile)
  if (!app.requestSingleInstanceLock()) return app.quit()

  app.enableSandbox()
  // Windows shows notifications only for the id under which the app was installed.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? 'app.troupe.desktop' : process.execPath)
  await app.whenReady()
  openFrame({ node, script: path.join(installation, 'dist/main.cjs'), env: process.env })
}

start().catch(async (error: Error) => {
  await app.whenReady()
  dialog.showErrorBox(word('cannotRun', localeOf(app.getLocale())), error.message)
  app.exit(1)
})
