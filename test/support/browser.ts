import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

/** The Chromium or Chrome on PATH. */
export const browserPath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((folder) => names.map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file))

export function launchBrowser() {
  if (!browserPath) throw new Error('No Chromium or Chrome is on PATH.')
  return chromium.launch({ executablePath: browserPath })
}
