import fs from 'node:fs'
import { ownerCardFile } from './data-folder.ts'

/** How to reach the process that owns the data folder. Only the user can read it, and no tool can. */
export interface OwnerCard {
  pid: number
  url: string
  token: string
  /** It is the app or `serve`, and not a command that will soon exit. */
  resident: boolean
}

/** Nothing if there is no card, or if its owner is still writing it. */
export function readCard(home: string): OwnerCard | undefined {
  try {
    return JSON.parse(fs.readFileSync(ownerCardFile(home), 'utf8'))
  } catch {
    return undefined
  }
}

export function writeCard(home: string, card: OwnerCard): void {
  fs.writeFileSync(ownerCardFile(home), JSON.stringify(card), { mode: 0o600 })
}

export function removeCard(home: string): void {
  fs.rmSync(ownerCardFile(home), { force: true })
}
