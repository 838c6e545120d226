import dns from 'node:dns/promises'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import { pipeline, type Readable, type Transform } from 'node:stream'
import zlib from 'node:zlib'
import { Fault } from '../../contracts/fault.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { abortable } from '../../supervisor/when-aborted.ts'
import { agentFor, proxyApplies } from '../model/http.ts'

export const mostDownloadBytes = 4 * 2 ** 20
const mostRedirects = 10
const redirects = [301, 302, 303, 307, 308]
const headers = { 'user-agent': 'Troupe', accept: 'text/markdown, text/html, */*;q=0.8', 'accept-encoding': 'gzip, br' }

const decompressors: Record<string, () => Transform> = {
  gzip: zlib.createUnzip,
  deflate: zlib.createUnzip,
  br: zlib.createBrotliDecompress,
}

export interface Download {
  /** Where the redirects ended. */
  url: URL
  status: number
  contentType: string
  bytes: Buffer
  cutShort: boolean
}

export interface DownloadOptions {
  /** Whether an IP address may be connected to. It is asked for every hop. */
  allows(address: string): boolean
  signal: AbortSignal
}

export async function download(address: string, options: DownloadOptions): Promise<Download> {
  let url = webUrl(address)
  try {
    for (let hop = 0; hop <= mostRedirects; hop++) {
      const response = await request(url, options)
      const {
        statusCode: status = 0,
        headers: { location, 'content-type': contentType = '' },
      } = response
      if (!location || !redirects.includes(status)) return { url, status, contentType, ...(await bodyOf(response)) }
      response.destroy()
      url = webUrl(location, url)
    }
  } catch (error) {
    options.signal.throwIfAborted()
    const { message, code } = error as NodeJS.ErrnoException
    throw error instanceof Fault ? error : toolFault('unreachable', { url: url.href, reason: message || String(code) })
  }
  throw toolFault('tooManyRedirects', { url: address, limit: mostRedirects })
}

function webUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href)
  if (!url || !['http:', 'https:'].includes(url.protocol)) throw toolFault('badUrl', { url: address })
  return url
}

async function request(url: URL, { allows, signal }: DownloadOptions): Promise<IncomingMessage> {
  const proxied = proxyApplies(url)
  // A proxy resolves the name itself, and may know names that this machine does not.
  const addresses = await addressesOf(url, signal).catch((error) => (proxied ? [] : Promise.reject(error)))
  if (!addresses.every(({ address }) => allows(address))) throw toolFault('privateAddress', { host: url.hostname })

  // The socket gets the very addresses that were checked, so a second answer from DNS cannot differ. It is not pooled,
  // because a pooled one may lead anywhere.
  const lookup: LookupFunction = (_name, _options, answer) => process.nextTick(answer, null, addresses)
  const shared = await agentFor(url)
  const { secureContext } = (shared as https.Agent).options
  const route = proxied ? { agent: shared } : { agent: false, lookup, autoSelectFamily: true, secureContext }
  const { get } = url.protocol === 'https:' ? https : http
  return new Promise((resolve, reject) => get(url, { ...route, headers, signal }, resolve).on('error', reject))
}

/** A look-up cannot be cancelled, only left behind. An IP address is its own answer. */
async function addressesOf({ hostname }: URL, signal: AbortSignal): Promise<{ address: string; family: number }[]> {
  signal.throwIfAborted()
  return abortable(dns.lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }), signal)
}

/** The limit counts bytes after decompression. */
async function bodyOf(response: IncomingMessage): Promise<Pick<Download, 'bytes' | 'cutShort'>> {
  const decompressor = new Map(Object.entries(decompressors)).get(response.headers['content-encoding'] ?? '')?.()
  const body: Readable = decompressor ? pipeline(response, decompressor, () => {}) : response
  const chunks: Buffer[] = []
  let length = 0
  for await (const chunk of body) {
    chunks.push(chunk)
    length += chunk.length
    if (length > mostDownloadBytes) break
  }
  return { bytes: Buffer.concat(chunks, Math.min(length, mostDownloadBytes)), cutShort: length > mostDownloadBytes }
}
