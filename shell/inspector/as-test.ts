import { inspect } from 'node:util'
import type { AnyStateMachine, AnyStateNode } from 'xstate'
import { splitAddress } from '../../contracts/actor.ts'
import { inspectorFault } from '../../contracts/inspector.ts'
import type { Redacted } from '../../contracts/supervision.ts'
import { nodesWithin, pathOf } from './chart-of.ts'
import { machineOf } from './machine-of.ts'
import { type MachineStep, type Run, revived, runsOf } from './runs-of.ts'
import type { TracedStep } from './trace-file.ts'

/** A vitest file with a test for each run of a machine. `checkout` is the way from that file to the checkout's root. */
export async function asTest(trace: TracedStep[], checkout = '../..'): Promise<string> {
  const imports = new Map<string, string>()
  const tests: string[] = []
  for (const run of runsOf(trace).runs) {
    const entry = machineOf(splitAddress(run.address).kind)
    if (!entry) continue
    imports.set(entry.name, `machines/${entry.file}`)
    tests.push(testOf(run, entry.name, await entry.load()))
  }
  if (tests.length === 0) throw inspectorFault('nothingToTest')
  const needed: [string, string][] = [...imports, ['rehearse', 'test/support/rehearse.ts']]
  if (tests.some((test) => test.includes('new Fault('))) needed.unshift(['Fault', 'contracts/fault.ts'])
  const lines = needed.map(([name, file]) => `import { ${name} } from ${literal(`${checkout}/${file}`)}`)
  return `${[["import { test } from 'vitest'", ...lines].join('\n'), ...tests].join('\n\n')}\n`
}

function testOf({ address, origin, fromStart, steps }: Run, name: string, machine: AnyStateMachine): string {
  const { input } = dataOf(origin.replay.payload)
  const options = fromStart ? { input } : { from: { state: origin.to, context: dataOf(origin.replay.context) } }
  const nodes = nodesWithin(machine.root)
  // The effects of the states that a test begins in were started before it, so it cannot play them by name.
  const unplayed = new Set(fromStart ? [] : nodes.filter((node) => isActive(node, origin.to)))
  const lines = steps.map((step) => {
    const line = `await play.${moveOf(step, nodes, unplayed)}.expectState(${literal(step.to)})`
    for (const node of unplayed) if (!isActive(node, step.to)) unplayed.delete(node)
    return line
  })
  return [
    `test(${literal(`${address} repeats its trace from step ${origin.seq}`)}, async () => {`,
    `  const play = rehearse(${name}${fromStart && input === undefined ? '' : `, ${literal(options)}`})`,
    ...[`await play.expectState(${literal(origin.to)})`, ...lines].map((line) => `  ${line}`),
    '})',
  ].join('\n')
}

/** The step of `rehearse` that brings this event about. */
function moveOf({ event, replay }: MachineStep, nodes: AnyStateNode[], unplayed: Set<AnyStateNode>): string {
  const payload = dataOf(replay.payload)
  const effects = nodes.flatMap((node) => node.invoke.map(({ id, src }) => ({ id, src, node })))
  const effect = effects.find(({ id }) => event === `xstate.done.actor.${id}` || event === `xstate.error.actor.${id}`)
  const playable = effect && !unplayed.has(effect.node) && effects.filter(({ src }) => src === effect.src).length === 1
  if (playable && event.startsWith('xstate.done.')) return call('resolve', effect.src, payload.output)
  if (playable) return call('reject', effect.src, payload.error)
  const timer = nodes.flatMap(({ after }) => after).find(({ eventType }) => eventType === event)
  return timer ? call('expire', pathOf(timer.source), timer.delay) : call('send', { type: event, ...payload })
}

const isActive = (node: AnyStateNode, state: string): boolean =>
  !node.parent || state.split(', ').some((leaf) => `${leaf}.`.startsWith(`${pathOf(node)}.`))

const call = (name: string, ...values: unknown[]): string =>
  `${name}(${values
    .filter((value) => value !== undefined)
    .map(literal)
    .join(', ')})`

const dataOf = (data: Redacted): Record<string, unknown> =>
  revived(data, (fault) => ({ [inspect.custom]: () => (fault ? `new Fault(${literal(fault)})` : 'new Error()') }))

/** All that comes from a trace goes through this, and so stays data. */
const literal = (value: unknown): string =>
  inspect(value, { depth: null, breakLength: Infinity, compact: true, maxArrayLength: null, maxStringLength: null })
