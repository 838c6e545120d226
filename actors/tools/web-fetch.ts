import sniff from 'html-encoding-sniffer'
import iconv from 'iconv-lite'
import * as z from 'zod/mini'
import { toolFault } from '../../contracts/tool-faults.ts'
import { type Download, download, mostDownloadBytes } from './download.ts'
import { htmlAsText } from './html-as-text.ts'
import { imageTypeOf } from './image-type.ts'
import { isPublicAddress } from './public-address.ts'
import { encodingOf, isBinary, withLineFeeds } from './text.ts'
import { defineTool } from './tool.ts'

const megabytes = mostDownloadBytes / 2 ** 20

export const tool = defineTool({
  input: z.strictObject({ url: z.string().check(z.maxLength(8000)) }),
  timeMs: () => 30_000,
  async run({ url }, { project }, { signal }) {
    const page = await download(url, { allows: project.privateNetwork ? () => true : isPublicAddress, signal })
    const heading = `[HTTP ${page.status} from ${page.url}${page.cutShort ? `, cut at ${megabytes} MB` : ''}]`
    const failed = page.status >= 400
    const mediaType = imageTypeOf(page.bytes)
    if (!mediaType) return { text: `${heading}\n${textOf(page)}`, failed }
    if (page.cutShort) throw toolFault('tooLarge', { path: url, megabytes })
    return { text: heading, images: [{ mediaType, data: page.bytes.toString('base64') }], failed }
  },
})

function textOf({ url, bytes, contentType }: Download): string {
  const declared = /charset="?([\w:.-]+)/i.exec(contentType)?.[1]
  const encoding = sniff(bytes, { transportLayerEncodingLabel: declared, defaultEncoding: encodingOf(bytes) })
  const text = withLineFeeds(iconv.decode(bytes, encoding))
  if (isBinary(text) || /pdf/i.test(contentType)) throw toolFault('binary', { path: url.href })
  return /html/i.test(contentType) ? htmlAsText(text, url) : text
}
