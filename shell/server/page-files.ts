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

const closed = "object-src 'none'; base-uri 'none'; form-action 'none'"

/** Even if a reply got markup into the page, it could run no script and reach no other site. */
const pagePolicy = `default-src 'self'; img-src 'self' data:; ${closed}; frame-ancestors 'none'`

/** An empty document, into which the page puts a remote image that the user has asked for. Only it may load one. */
const imageFrame = {
  pathname: '/image-frame',
  policy: `default-src 'none'; img-src http: https:; ${closed}; frame-ancestors 'self'; sandbox allow-same-origin`,
  content: '<!doctype html><html lang="en"><title>Image</title>',
}

/** The build names a file by its content, as in `index-CxTciU4W.js`. */
const hashedName = /-[\w-]{8}\.\w+$/

/** Sends a file of the built page, all of which lie directly in one folder. */
export async function sendPageFile(folder: string, pathname: string, response: ServerResponse): Promise<void> {
  const isFrame = pathname === imageFrame.pathname
  const name = pathname === '/' || isFrame ? 'index.html' : pathname.slice(1)
  const mediaType = /^[\w.-]+$/.test(name) && mediaTypes[path.extname(name)]
  const content = isFrame
    ? imageFrame.content
    : mediaType && (await fs.promises.readFile(path.join(folder, name)).catch(() => undefined))
  if (!mediaType || !content) throw serverFault('notFound', { request: pathname })
  response.writeHead(200, {
    'content-type': mediaType,
    'content-security-policy': isFrame ? imageFrame.policy : pagePolicy,
    'cache-control': hashedName.test(name) ? 'max-age=31536000, immutable' : 'no-cache',
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  })
  response.end(content)
}
