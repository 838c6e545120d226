import * as z from 'zod/mini'
import { splitAddress } from '../../contracts/actor.ts'
import { inspectorFault } from '../../contracts/inspector.ts'
import type { RecordedStep, Redacted } from '../../contracts/supervision.ts'
import { faultFamilies } from '../../contracts/wording.ts'
import { deepest, digest } from '../../supervisor/host/redact.ts'
import { machineOf } from './machine-of.ts'

const format = 'troupe-trace'
const version = 1

/** JSON with a step on each line. A string of a payload is a word of Troupe's own, or else a token such as `~3`. */
export function writeTrace(recording: RecordedStep[]): string {
  const tokens = new Map<string, string>()
  const vocabularies = new Map<string, Map<string, string>>()
  const lines = recording.map((step) => {
    const { kind } = splitAddress(step.address)
    const words = vocabularies.get(kind) ?? vocabularyOf(kind)
    vocabularies.set(kind, words)
    const spell = (hidden: string): string => {
      if (!words.has(hidden) && !tokens.has(hidden)) tokens.set(hidden, `~${tokens.size + 1}`)
      return words.get(hidden) ?? tokens.get(hidden) ?? ''
    }
    return JSON.stringify({ ...step, replay: step.replay && spelled({ ...step.replay }, spell) })
  })
  return `{"format":"${format}","version":${version},"steps":[\n${lines.join(',\n')}\n]}\n`
}

/** The strings that cannot be private, by their digests: those in the machine's file, and the names of faults. */
function vocabularyOf(kind: string): Map<string, string> {
  const faults = faultFamilies.flatMap(({ family, wordings }) =>
    Object.keys(wordings).flatMap((name) => [name, `${family}.${name}`]),
  )
  return new Map(['', ...faults, ...(machineOf(kind)?.words.split(' ') ?? [])].map((word) => [digest(word), word]))
}

function spelled(value: Redacted, spell: (hidden: string) => string): Redacted {
  if (typeof value === 'string') return spell(value)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item) => spelled(item, spell))
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key.startsWith('#') ? spell(key) : key, spelled(field, spell)]),
  )
}

const isShallow = (value: unknown, levels: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (levels >= 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1)))

const Data = z.custom<Redacted>((value) => isShallow(value, deepest))
const Header = z.object({ format: z.literal(format), version: z.int().check(z.gte(1)) })
const Body = z.object({
  steps: z.array(
    z.object({
      seq: z.int(),
      address: z.string(),
      event: z.string(),
      to: z.string(),
      replay: z.optional(z.object({ payload: Data, cut: z.boolean(), context: z.optional(Data) })),
    }),
  ),
})

/** As much of a step as replay reads. */
export type TracedStep = z.infer<typeof Body>['steps'][number]

export function readTrace(text: string, path: string): TracedStep[] {
  const json = parsed(text, path)
  const header = Header.safeParse(json).data
  if (!header) throw inspectorFault('notATrace', { path })
  if (header.version > version) throw inspectorFault('newer', { path, found: header.version, known: version })
  const body = Body.safeParse(json)
  if (!body.success) throw inspectorFault('malformed', { path, field: body.error.issues[0]?.path.join('.') ?? '' })
  return body.data.steps
}

function parsed(text: string, path: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw inspectorFault(text.includes(`"${format}"`) ? 'damaged' : 'notATrace', { path })
  }
}
