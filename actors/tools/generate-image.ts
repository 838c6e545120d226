import dns from 'node:dns/promises'
import * as z from 'zod/mini'
import { artifactFault } from '../../contracts/artifact.ts'
import { type ConnectionAccess, connectionFault } from '../../contracts/connection.ts'
import { toFault } from '../../contracts/fault.ts'
import type { Usage } from '../../contracts/model.ts'
import type { Amounts } from '../../contracts/supervision.ts'
import type { Scope } from '../../supervisor/scope.ts'
import { printable } from '../model/endpoint-fault.ts'
import { estimateTokens } from '../model/estimate-tokens.ts'
import { wasRefused } from '../model/failure.ts'
import { type ImageReply, type ImageRequest, imageUsage, requestImage } from '../model/openai-images.ts'
import { changeFile } from './change-file.ts'
import { download, mostDownloadBytes } from './download.ts'
import { imageTypeOf } from './image-type.ts'
import { GivenPath } from './open-file.ts'
import { isPublicAddress } from './public-address.ts'
import { defineTool } from './tool.ts'
import type { Studio, ToolHost } from './types.ts'

/** The output tokens that are set aside for an image. The API has no way to cap them. */
const tokensForAnImage = 8000

export const tool = defineTool({
  input: z.strictObject({
    prompt: z.string().check(z.trim(), z.minLength(1), z.maxLength(32_000)),
    size: z.optional(z.string().check(z.maxLength(20))),
    path: z.optional(GivenPath),
  }),
  timeMs: () => 5 * 60_000,
  async run({ path, ...request }, host, scope) {
    const { studio } = host
    if (!studio) throw connectionFault('noneForImages')
    const access = await studio.access()
    const { source } = await meteredRequest(access, request, studio, scope)
    const bytes = source instanceof URL ? await fetchImage(source, access, host, scope.signal) : source
    const mediaType = imageTypeOf(bytes)
    if (!mediaType) throw artifactFault('notAnImage')
    const image = { prompt: request.prompt, model: access.model, mediaType, data: bytes.toString('base64') }
    const kept = `The image (${mediaType}) is saved as artifact ${(await studio.keep(image)).id}, and the user can see it.`
    if (path === undefined) return kept
    try {
      await changeFile(host, path, scope.signal, () => bytes)
      return `${kept} Wrote ${path}.`
    } catch (error) {
      return { text: `${kept} Only the copy to ${path} failed: ${toFault(error).message}`, failed: true }
    }
  },
})

/** A request that is cut off may still be billed, so only a clear refusal is free. */
async function meteredRequest(
  access: ConnectionAccess,
  request: ImageRequest,
  studio: Studio,
  scope: Scope,
): Promise<ImageReply> {
  const assumed = assumedUsage(access, request)
  if (assumed.cost === undefined && (await scope.remaining()).money !== undefined)
    throw artifactFault('unpriced', { model: access.model })
  const reservation = await scope.reserve(amountsOf(assumed))
  const settle = (usage: Usage): void => {
    reservation.settle(amountsOf(usage))
    studio.record(access.model, usage)
  }
  const reply = await requestImage(access, request, scope.signal).catch((error: unknown) => {
    if (wasRefused(error)) reservation.settle({})
    else settle(assumed)
    throw error
  })
  settle({ ...reply.usage, cost: reply.usage.cost ?? assumed.cost })
  return reply
}

function assumedUsage(access: ConnectionAccess, { prompt }: ImageRequest): Usage {
  if (access.imagePrice !== undefined) return imageUsage(access, {})
  const input = estimateTokens({ system: prompt, messages: [] })
  return imageUsage(access, { input_tokens: input, output_tokens: tokensForAnImage })
}

function amountsOf({ inputTokens, outputTokens, cost = 0 }: Usage): Amounts {
  return { modelCalls: 1, tokens: inputTokens + outputTokens, money: cost }
}

/** The key is not sent, and the link may lead to a private address only if that is the connection's own server. */
async function fetchImage(link: URL, access: ConnectionAccess, host: ToolHost, signal: AbortSignal): Promise<Buffer> {
  const failure = (reason: string): Error =>
    artifactFault('notFetched', { host: link.host, reason: printable(reason, access.key) })
  const isOwn = link.origin === new URL(access.url).origin
  const own = isOwn ? await dns.lookup(link.hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []) : []
  const allows = (to: string): boolean =>
    host.project.privateNetwork || isPublicAddress(to) || own.some(({ address }) => address === to)
  const { status, bytes, cutShort } = await download(link.href, { allows, signal }).catch((error: unknown) => {
    signal.throwIfAborted()
    throw failure(toFault(error).message)
  })
  if (status !== 200) throw failure(`HTTP ${status}`)
  if (cutShort) throw failure(`it is larger than ${mostDownloadBytes / 2 ** 20} MB`)
  return bytes
}
