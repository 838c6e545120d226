import Elk from 'elkjs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createMachine } from 'xstate'
import { conversationMachine } from '../../machines/conversation.ts'
import { chartOf } from '../../shell/inspector/chart-of.ts'
import { chartGraph, flatten } from '../../shell/ui/inspector/chart-graph.ts'

const graphOf = (chart) => chartGraph(chart, (text) => text.length * 6)
const linesOf = (graph) => [...flatten(graph), ...graph.edges].flatMap(({ lines }) => lines)

/** Each state hangs under an earlier one, and an event leads from any state to any other, or to itself. */
const machines = fc
  .record({
    states: fc.array(fc.record({ parent: fc.nat(), isParallel: fc.boolean() }), { minLength: 1, maxLength: 12 }),
    moves: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 12 }),
  })
  .map(({ states, moves }) => {
    const nodes = [{ id: 'root', on: {} }]
    for (const [index, { parent, isParallel }] of states.entries()) {
      const [holder, state] = [nodes[parent % nodes.length], { id: `s${index}`, on: {} }]
      if (!holder.states) Object.assign(holder, isParallel ? { type: 'parallel' } : { initial: state.id })
      holder.states = { ...holder.states, [state.id]: state }
      nodes.push(state)
    }
    for (const [index, [from, to]] of moves.entries())
      nodes[from % nodes.length].on[`e${index}`] = `#${nodes[to % nodes.length].id}`
    return nodes[0]
  })

test('any machine is laid out with each state inside its parent, and each edge shown', async () => {
  const elk = new Elk()
  await fc.assert(
    fc.asyncProperty(machines, async (config) => {
      const chart = chartOf(createMachine(config))
      const graph = await elk.layout(graphOf(chart))
      for (const box of graph.children.flatMap(flatten)) {
        for (const { x, y, width, height } of box.children ?? []) {
          expect(x > box.x && y > box.y && x + width < box.x + box.width && y + height < box.y + box.height).toBe(true)
        }
      }
      expect(graph.edges.filter(({ sections }) => !sections?.length)).toEqual([])
      expect(new Set(linesOf(graph).map(({ edge }) => edge))).toEqual(new Set(chart.edges.map(({ id }) => id)))
    }),
    { seed: 1, numRuns: 25 },
  )
})

test("the conversation's edges have short labels, and those between the same states share an arrow", () => {
  const graph = graphOf(chartOf(conversationMachine))
  const texts = ({ lines }) => lines.map(({ text }) => text)
  expect(graph.edges.map(texts)).toContainEqual(['done', 'after grace'])
  expect(flatten(graph).map(texts)).toContainEqual(['invoke startTurn', 'error → finished'])
  expect(linesOf(graph).filter(({ text }) => text.includes('xstate'))).toEqual([])
})
