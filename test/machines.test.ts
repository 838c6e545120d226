import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { createMachine, StateMachine } from 'xstate'
import { kinds } from '../actors/kinds.ts'

const folder = path.resolve(import.meta.dirname, '../machines')
const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'))
const modules = await Promise.all(files.map((file) => import(path.join(folder, file))))
const machines = modules.flatMap(Object.entries).filter(([, value]) => value instanceof StateMachine)

const childrenOf = (node) => Object.values(node.states)
const within = (node) => [node, ...childrenOf(node).flatMap(within)]
const lineage = (node) => (node ? [node, ...lineage(node.parent)] : [])
const nameOf = (node) => node.path.join('.')

/** The states that become active with these targets: those above it, their other regions, and its initial ones. */
function entered(targets) {
  const active = new Set(targets.flatMap(lineage))
  for (const node of active) {
    const children = childrenOf(node)
    if (node.type === 'parallel') for (const region of children) active.add(region)
    else if (node.type === 'history') for (const target of historyDefault(node)) active.add(target)
    else if (!children.some((child) => active.has(child))) for (const first of node.initial.target) active.add(first)
  }
  return active
}

const historyDefault = ({ parent, config }) => (config.target ? [parent.states[config.target]] : parent.initial.target)

/** Every guard is taken to be passable, but `onDone` counts only once a final state has been reached. */
function unreachable({ root }) {
  const reached = entered([root])
  const canFinish = (node) =>
    node.type === 'parallel'
      ? childrenOf(node).every(canFinish)
      : childrenOf(node).some((child) => child.type === 'final' && reached.has(child))
  const exits = (node) =>
    [...[...node.transitions.values()].flat(), ...(node.always ?? [])].filter(
      ({ eventType }) => eventType !== `xstate.done.state.${node.id}` || canFinish(node),
    )
  for (let size = 0; size < reached.size; ) {
    size = reached.size
    for (const { target } of [...reached].flatMap(exits)) for (const node of entered(target ?? [])) reached.add(node)
  }
  return within(root).filter((node) => !reached.has(node))
}

/** Whether taking this transition ends with the leaf no longer active. */
function leaves(leaf, { target = [] }) {
  const regionsApart = (node) => lineage(node).find((above) => lineage(leaf).includes(above)).type === 'parallel'
  const exitsLeaf = target.some((node) => !regionsApart(node))
  return exitsLeaf && !entered(target).has(leaf)
}

/** The nearest handlers decide, up to the first without a guard, and each of them must leave. */
function leavesOnCancel(leaf) {
  const handlers = lineage(leaf).flatMap((node) => node.transitions.get('cancel') ?? node.transitions.get('*') ?? [])
  const last = handlers.findIndex(({ guard }) => !guard)
  return last >= 0 && handlers.slice(0, last + 1).every((transition) => leaves(leaf, transition))
}

function uncancellable({ root }) {
  const atRest = (leaf) => leaf.tags.includes('resting')
  const settles = (leaf) => leaf.tags.includes('settling') && leaf.after.some((end) => !end.guard && leaves(leaf, end))
  return within(root).filter(
    (node) => node.type === 'atomic' && !atRest(node) && !settles(node) && !leavesOnCancel(node),
  )
}

test('the machines are found', () => {
  expect(machines.map(([name]) => name)).toContain('conversationMachine')
})

test('the statecharts in the docs, and the index of machines, are up to date', () => {
  const script = path.join(folder, '../shell/inspector/write-statecharts.ts')
  const { status, stderr } = spawnSync(process.execPath, [script, '--check'], { encoding: 'utf8' })
  expect(status, stderr).toBe(0)
})

describe.each(machines)('%s', (_, machine) => {
  test('has as its id the kind of actor that runs it', () => expect(Object.keys(kinds)).toContain(machine.id))
  test('can reach every state', () => expect(unreachable(machine).map(nameOf)).toEqual([]))
  test('can be cancelled in every active state', () => expect(uncancellable(machine).map(nameOf)).toEqual([]))
})

describe('a broken machine', () => {
  const idle = { tags: 'resting', on: { go: 'busy' } }
  const machineWith = (busy, more = {}) => createMachine({ id: 'm', initial: 'idle', states: { idle, busy, ...more } })
  const nested = (inner, on = {}) => ({ initial: 'inner', on, states: { inner } })

  test.each([
    ['a state that nothing targets', {}, { lost: {} }, ['lost']],
    ['states that only reach each other', {}, { a: { always: 'b' }, b: { on: { go: 'a' } } }, ['a', 'b']],
    ['a nested state that nothing targets', { initial: 'a', states: { a: {}, b: {} } }, {}, ['busy.b']],
    ['a state after one that never finishes', { ...nested({}), onDone: 'next' }, { next: {} }, ['next']],
  ])('fails for %s', (_, busy, more, expected) => {
    expect(unreachable(machineWith(busy, more)).map(nameOf)).toEqual(expected)
  })

  test.each([
    ['ignores cancel', {}],
    ['only runs an action', { on: { cancel: { actions: 'complain' } } }],
    ['enters itself again', { on: { cancel: { target: 'busy', reenter: true } } }],
    ['leaves only under a guard', { on: { cancel: { guard: 'willing', target: 'idle' } } }],
    ['hides the handler above it', nested({ on: { cancel: {} } }, { cancel: 'idle' })],
    ['is entered again as an initial state', nested({}, { cancel: 'busy' })],
    ['is settling with no deadline', { tags: 'settling' }],
    ['is settling with a deadline that goes nowhere', { tags: 'settling', after: { 10: { actions: 'complain' } } }],
    ['has a deadline but is not settling', { after: { 10: 'idle' } }],
    [
      'is beside the region that cancel moves',
      {
        type: 'parallel',
        on: { cancel: '.other.inner' },
        states: { stuck: nested({}), other: nested({ tags: 'resting' }) },
      },
    ],
  ])('fails for an active state that %s', (_, busy) => {
    expect(uncancellable(machineWith(busy)).map(nameOf)).toEqual([expect.stringMatching(/^busy/)])
  })

  test.each([
    ['its own handler', { on: { cancel: 'idle' } }],
    ['a handler above it', nested({}, { cancel: 'idle' })],
    ['a deadline for settling', { tags: 'settling', after: { 10: 'idle' } }],
  ])('is mended by %s', (_, busy) => {
    expect(uncancellable(machineWith(busy))).toEqual([])
  })
})
