import path from 'node:path'

/** An absolute path with one character for each of its bytes, so that names that are not UTF-8 stay as they are. */
export type BytePath = string

export function toBytePath(text: string): BytePath {
  return Buffer.from(text).toString('latin1')
}

/** The form that `node:fs` takes. */
export function onDisk(file: BytePath): Buffer {
  return Buffer.from(file, 'latin1')
}

export function readable(file: BytePath): string {
  return onDisk(file).toString()
}

export function childOf(folder: BytePath, name: string): BytePath {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name
}
