import fs from 'node:fs'
import { type InspectorBatch, inspectorFault } from '../../../contracts/inspector.ts'
import { type ActorStatus, resources, type ThreadStatus, type Transition } from '../../../contracts/supervision.ts'
import { machineIndex } from '../../inspector/machine-index.ts'
import { mermaidOf } from '../../inspector/mermaid.ts'
import { answer } from '../answer.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

type Options = { json?: true; watch?: true; output?: string }

const clearScreen = '\x1b[H\x1b[2J'

export async function showActors({ call, interrupted }: Session, { json, watch }: Options): Promise<void> {
  if (json && !watch) return out.json(await call('actors.list', {}))
  const actors = new Map<string, ActorStatus>()
  const drawn = new AbortController()
  const show = (batch: InspectorBatch): void => {
    if (json) return out.json(batch)
    if (drawn.signal.aborted) return
    if (batch.first) actors.clear()
    for (const address of batch.gone) actors.delete(address)
    for (const actor of batch.actors) actors.set(actor.address, actor)
    if (watch && out.isTerminal) process.stdout.write(clearScreen)
    drawTree([...actors.values()], batch.threads)
    if (!watch) drawn.abort()
  }
  const signal = AbortSignal.any([interrupted, drawn.signal])
  await call('actors.watch', {}, { signal, onEvents: (batches) => batches.forEach(show) }).catch((error: unknown) => {
    if (!signal.aborted) throw error
  })
}

function drawTree(actors: ActorStatus[], threads: ThreadStatus[]): void {
  if (actors.length === 0) return out.line('No actor is awake.')
  const sorted = actors.toSorted((a, b) => a.address.localeCompare(b.address))
  const byThread = Map.groupBy(sorted, ({ thread }) => thread)
  const branches = threads.map(({ id, kind }) => ({
    title: `thread ${id} (${kind ? `only ${kind}` : 'shared'})`,
    members: byThread.get(id) ?? [],
  }))
  const threadless = byThread.get(null)
  if (threadless) branches.push({ title: 'no thread', members: threadless })
  const rows = branches.flatMap(({ title, members }) => [
    [title],
    ...members.map((actor) => [`${actor === members.at(-1) ? '└─' : '├─'} ${actor.address}`, ...factsOf(actor)]),
  ])
  out.table(['ACTOR', 'STATE', 'MAILBOX', 'RESTARTS', 'SPENT', 'PROCESSES'], rows)
}

function factsOf({ state, error, mailbox, restarts, spent, limits, processes }: ActorStatus): (string | number)[] {
  const budget = resources.flatMap((resource) => {
    const [used, limit] = [spent[resource], limits[resource]]
    return used ? `${resource} ${Number(used.toFixed(4))}${limit === undefined ? '' : `/${limit}`}` : []
  })
  return [state === 'failed' ? `failed: ${error}` : state, mailbox, restarts, budget.join(', '), processes.join(' ')]
}

export function describeTrace(trace: Transition[]): void {
  const rows = trace.map(({ seq, at, address, event, sender, to, cause }) => [
    seq,
    new Date(at).toISOString().slice(11, 23),
    cause ?? '',
    address,
    sender ? `${event} from ${sender}` : event.replace(/^xstate\.(done|error)\.actor\.\d+\.\w+\./, '$1 '),
    to,
  ])
  out.table(['STEP', 'UTC', 'CAUSE', 'ADDRESS', 'EVENT', 'STATE'], rows)
}

/** A chart comes from the code alone, so no owner is asked. */
export async function showChart(kind: string, options: Options): Promise<void> {
  const chart = await (await import('../../inspector/inspector.ts')).chartOfKind(kind)
  if (!chart) throw inspectorFault('noMachine', { kind, kinds: machineIndex.map((entry) => entry.kind).join(', ') })
  await answer(options, chart, () => out.line(mermaidOf(chart)))
}

export async function saveTrace(text: string, { output, json }: Options): Promise<void> {
  if (output === undefined) return json ? out.json(JSON.parse(text)) : out.write(text)
  writeNewFile(output, text)
  await answer({ json }, { path: output })
}

export function writeNewFile(path: string, text: string): void {
  try {
    fs.writeFileSync(path, text, { flag: 'wx' })
  } catch (error) {
    const { code: reason = '' } = error as NodeJS.ErrnoException
    throw reason === 'EEXIST' ? inspectorFault('exists', { path }) : inspectorFault('unwritable', { path, reason })
  }
}
