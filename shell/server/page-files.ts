import fs from 'node:fs'
import type { ServerResponse } from 'node:http'
import path from 'node:path'
import { serverFault } from '../../contracts/system.ts'

const mediaTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
}

/** Even if a reply got markup into the page, it could run no script and reach no other site. */
const pageHeaders = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-cache',
}

/** Sends a file of the built page, all of which lie directly in one folder. */
export async function sendPageFile(folder: string, pathname: string, response: ServerResponse): Promise<void> {
  const name = pathname === '/' ? 'index.html' : pathname.slice(1)
  const mediaType = /^[\w.-]+$/.test(name) && mediaTypes[path.extname(name)]
  const content = mediaType && (await fs.promises.readFile(path.join(folder, name)).catch(() => undefined))
  if (!mediaType || !content) throw serverFault('notFound', { request: pathname })
  response.writeHead(200, { ...pageHeaders, 'content-type': mediaType }).end(content)
}
